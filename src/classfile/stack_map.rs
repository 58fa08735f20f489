//! The `StackMapTable` attribute (JVMS 4.7.4). It is not part of the format check: the verifier decodes it.

use super::reader::Reader;
use super::{ClassError, ClassFile, Code};

/// A `verification_type_info`. One `Long` or `Double` stands for two slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameType {
    Top,
    Int,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    /// The index of a `Class` constant.
    Object(u16),
    /// The position of the `new` instruction that made the object.
    Uninitialized(u16),
}

/// How a frame's locals differ from those of the frame before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Locals {
    /// The last so many are gone. Zero means that nothing changes.
    Chop(usize),
    Append(Vec<FrameType>),
    Full(Vec<FrameType>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub pc: usize,
    pub locals: Locals,
    pub stack: Vec<FrameType>,
}

impl ClassFile {
    /// A method's stack map frames, by ascending `pc`.
    pub fn stack_map(&self, code: &Code) -> Result<Vec<Frame>, ClassError> {
        let body = self.attribute(code.attributes, "StackMapTable").unwrap_or_default();
        if body.is_empty() {
            return Ok(Vec::new());
        }
        let mut reader = Reader::new(body);
        let mut frames: Vec<Frame> = Vec::new();
        for _ in 0..reader.u16()? {
            let earliest = frames.last().map_or(0, |previous| previous.pc + 1);
            frames.push(self.read_frame(&mut reader, earliest)?);
        }
        if reader.is_at_end() { Ok(frames) } else { Err(malformed("wrong attribute size")) }
    }

    fn read_frame(&self, reader: &mut Reader, earliest: usize) -> Result<Frame, ClassError> {
        let tag = reader.u8()?;
        let delta = match tag {
            0..=127 => u16::from(tag % 64),
            128..=246 => return Err(malformed("reserved frame type")),
            _ => reader.u16()?,
        };
        let locals = match tag {
            0..=247 => Locals::Chop(0),
            248..=251 => Locals::Chop(usize::from(251 - tag)),
            252..=254 => Locals::Append(self.read_types(u16::from(tag - 251), reader)?),
            255 => Locals::Full(self.read_types(reader.u16()?, reader)?),
        };
        let depth = match tag {
            64..=127 | 247 => 1,
            255 => reader.u16()?,
            _ => 0,
        };
        Ok(Frame { pc: earliest + usize::from(delta), locals, stack: self.read_types(depth, reader)? })
    }

    fn read_types(&self, count: u16, reader: &mut Reader) -> Result<Vec<FrameType>, ClassError> {
        use FrameType::*;
        let mut read_type = || match reader.u8()? {
            tag @ 0..=6 => Ok([Top, Int, Float, Double, Long, Null, UninitializedThis][usize::from(tag)]),
            7 => {
                let index = reader.u16()?;
                self.pool.try_class_name(index).map(|_| Object(index)).ok_or_else(|| malformed("bad class index"))
            }
            8 => reader.u16().map(Uninitialized),
            _ => Err(malformed("bad verification type")),
        };
        (0..count).map(|_| read_type()).collect()
    }
}

/// The `ClassFormatError` for a table that makes no sense.
pub fn malformed(problem: &str) -> ClassError {
    ClassError::Format(format!("StackMapTable format error: {problem}"))
}
