//! The facts about a file that a JDK for Unix asks for.

/// Since 1970.
#[derive(Clone, Copy)]
pub struct Time {
    pub seconds: i64,
    pub nanos: i64,
}

/// What `stat` tells of a file.
pub struct Status {
    pub mode: u32,
    pub inode: u64,
    pub device: u64,
    /// The device that a special file stands for.
    pub special_device: u64,
    pub links: u64,
    pub user: u32,
    pub group: u32,
    pub size: u64,
    pub accessed: Time,
    pub modified: Time,
    pub changed: Time,
    pub born: Option<Time>,
}
