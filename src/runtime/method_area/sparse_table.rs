//! A table with small numbers for keys, of which only some are in use: the constants of a class that have been resolved,
//! or the positions in a method.

pub struct SparseTable<T> {
    /// For each key, one more than the index of its value; 0 if it has never had one.
    places: Vec<u16>,
    values: Vec<Option<T>>,
}

impl<T> Default for SparseTable<T> {
    fn default() -> Self {
        SparseTable { places: Vec::new(), values: Vec::new() }
    }
}

impl<T> SparseTable<T> {
    #[inline]
    pub fn get(&self, key: u16) -> Option<&T> {
        let place = *self.places.get(usize::from(key))?;
        self.values[usize::from(place.checked_sub(1)?)].as_ref()
    }

    /// Where the value of `key` is kept. Neither a constant nor a position is ever `u16::MAX`, so the places suffice.
    #[inline]
    pub fn entry(&mut self, key: u16) -> &mut Option<T> {
        let key = usize::from(key);
        if self.places.len() <= key {
            self.places.resize((key + 1).next_multiple_of(32), 0);
        }
        if self.places[key] == 0 {
            self.values.push(None);
            self.places[key] = self.values.len() as u16;
        }
        &mut self.values[usize::from(self.places[key]) - 1]
    }
}
