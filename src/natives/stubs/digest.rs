//! Message digests.

use sha2::Digest;

use crate::natives::table::{Table, native, ok};
use crate::runtime::memory::{allocation, strings};

pub const TABLE: Table = &[(
    super::CLASS,
    &[native("digest", |thread, args| {
        let message = thread.vm.heap.to_vec::<u8>(thread.non_null(args.object(1))?);
        let digest = match strings::text_of(thread, args.object(0))?.as_str() {
            "MD5" => md5::Md5::digest(message).to_vec(),
            "SHA-1" => sha1::Sha1::digest(message).to_vec(),
            "SHA-224" => sha2::Sha224::digest(message).to_vec(),
            "SHA-256" => sha2::Sha256::digest(message).to_vec(),
            "SHA-384" => sha2::Sha384::digest(message).to_vec(),
            "SHA-512" => sha2::Sha512::digest(message).to_vec(),
            unknown => return Err(thread.illegal_argument(unknown)),
        };
        ok(allocation::new_bytes(thread, &digest)?)
    })],
)];
