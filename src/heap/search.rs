//! Searching bytes. The usual functions of the crate `memchr` first choose a method, which takes longer than most
//! searches do. So the start of a text is searched with the vectors that every processor has.

#[cfg(target_arch = "aarch64")]
use memchr::arch::aarch64::neon as vectors;
#[cfg(target_arch = "x86_64")]
use memchr::arch::x86_64::sse2 as vectors;

const SHORT: usize = 256;

#[inline]
pub fn find(text: &[u8], wanted: &[u8]) -> Option<usize> {
    let early = find_in_short(&text[..text.len().min(SHORT)], wanted);
    if early.is_some() || text.len() <= SHORT {
        return early;
    }
    // The places before this one have been tried.
    let start = (SHORT + 1).saturating_sub(wanted.len());
    find_in_long(&text[start..], wanted).map(|position| start + position)
}

#[inline(never)]
fn find_in_long(text: &[u8], wanted: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, wanted)
}

/// It tries many places at once, by their first and their last byte.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline]
fn find_in_short(text: &[u8], wanted: &[u8]) -> Option<usize> {
    use memchr::arch::all::packedpair::Pair;
    const EVERY: &str = "every such processor has them";
    let last = match *wanted {
        [] => return Some(0),
        [byte] => return vectors::memchr::One::new(byte).expect(EVERY).find(text),
        _ => u8::try_from(wanted.len() - 1).unwrap_or(u8::MAX),
    };
    let pair = Pair::with_indices(wanted, 0, last).expect("these are two of its places");
    let finder = vectors::packedpair::Finder::with_pair(wanted, pair).expect(EVERY);
    if text.len() >= finder.min_haystack_len() {
        return finder.find(text, wanted);
    }
    text.windows(wanted.len()).position(|window| window.iter().eq(wanted))
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
use find_in_long as find_in_short;

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(super::tests::seeded(1000))]

    #[test]
    fn it_finds_what_a_plain_search_does(text in "[abc]{0,40}|[abc]{240,270}|a{240,270}", wanted in "[abc]{0,6}|a{250,260}") {
        assert_eq!(find(text.as_bytes(), wanted.as_bytes()), text.find(&wanted));
    }
}
