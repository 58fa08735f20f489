//! Reads big-endian items, and refuses to read past the end.

use byteorder::{BigEndian, ByteOrder};

use super::ClassError;

/// A stretch of a class file's bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start as usize..self.end as usize]
    }

    pub fn length(self) -> usize {
        (self.end - self.start) as usize
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    /// What is still to be read, and the offset in the file at which that ends.
    rest: &'a [u8],
    end: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader { rest: bytes, end: bytes.len() as u32 }
    }

    pub fn within(bytes: &'a [u8], span: Span) -> Self {
        Reader { rest: span.of(bytes), end: span.end }
    }

    pub fn position(&self) -> u32 {
        self.end - self.rest.len() as u32
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], ClassError> {
        self.rest.split_off(..length).ok_or_else(truncated)
    }

    #[inline]
    pub fn span(&mut self, length: usize) -> Result<Span, ClassError> {
        let start = self.position();
        self.take(length)?;
        Ok(Span { start, end: self.position() })
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8, ClassError> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16, ClassError> {
        self.take(2).map(BigEndian::read_u16)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32, ClassError> {
        self.take(4).map(BigEndian::read_u32)
    }

    /// An attribute's name index and body (JVMS 4.7).
    #[inline(always)]
    pub fn attribute(&mut self) -> Result<(u16, Span), ClassError> {
        let name = self.u16()?;
        let length = self.u32()?;
        Ok((name, self.span(length as usize)?))
    }
}

#[cold]
fn truncated() -> ClassError {
    ClassError::Format("Truncated class file".into())
}

/// The rows of a table whose `N` columns are all `u2`.
pub(super) fn rows<const N: usize>(table: &[u8]) -> impl ExactSizeIterator<Item = [u16; N]> + Clone + use<'_, N> {
    table.chunks_exact(2 * N).map(|row| std::array::from_fn(|column| BigEndian::read_u16(&row[2 * column..])))
}

/// Index 0 means "none" wherever a constant is optional.
pub(super) fn optional(index: u16) -> Option<u16> {
    (index != 0).then_some(index)
}
