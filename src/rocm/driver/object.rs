//! The file format of objects and libraries. `docs/reference/driver.md` describes it, and it is a promise:
//! a change needs a new version, and the old ones must still open.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use hmac_sha256::Hash as Sha256;

use super::target::Target;
use crate::common::text::os_str;
use crate::rocm::opencl::Unit;

pub const MAGIC: &[u8; 8] = b"\x89OPTDEF\n";
const VERSION: u32 = 1;

const TRUNCATED: &str = "it is truncated; build it again";
const DAMAGED: &str = "it is damaged; build it again";

/// The language of a source, and so of the object that is made from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum SourceLanguage {
    /// OpenCL C, or C++ for OpenCL.
    #[strum(to_string = "OpenCL")]
    OpenCl,
    /// HIP, as hiprtc compiles it.
    #[strum(to_string = "HIP")]
    Hip,
}

/// Compiled code that waits for a link.
#[derive(Debug)]
pub struct Object {
    pub unit: Unit,
    pub language: SourceLanguage,
    pub target: Target,
    /// An argument array for the table of the language.
    pub options: Vec<OsString>,
    pub bitcode: Vec<u8>,
}

impl Object {
    /// Reads a file that starts with [`MAGIC`]. The error is a clause about the file.
    pub fn decode(file: &[u8]) -> Result<Self, String> {
        let mut reader = ObjectReader(file);
        reader.array::<{ MAGIC.len() }>()?;
        let version = u32::from_le_bytes(reader.array()?);
        if version != VERSION {
            return Err(format!(
                "it has format version {version}, and this optdef reads version {VERSION}"
            ));
        }
        let [unit, language] = reader.array()?;
        let target = reader.bytes()?;
        let options: Vec<_> =
            (0..reader.number()?).map(|_| reader.bytes()).collect::<Result<_, _>>()?;
        let bitcode = reader.bytes()?;
        let content = &file[..file.len() - reader.0.len()];
        if reader.array()? != Sha256::hash(content) || !reader.0.is_empty() {
            return Err(DAMAGED.to_owned());
        }
        Ok(Self {
            unit: *[Unit::Object, Unit::Library].get(usize::from(unit)).ok_or(DAMAGED)?,
            language: *[SourceLanguage::OpenCl, SourceLanguage::Hip]
                .get(usize::from(language))
                .ok_or(DAMAGED)?,
            target: Target::parse(&String::from_utf8_lossy(target))?,
            options: options.into_iter().map(|option| os_str(option).to_owned()).collect(),
            bitcode: bitcode.to_vec(),
        })
    }
}

/// Whether the file at `path` starts as an object or a library does.
pub fn is_object(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let read = |mut file: File| file.read_exact(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && start == *MAGIC
}

pub fn encode(
    unit: Unit,
    language: SourceLanguage,
    target: &Target,
    options: &[OsString],
    bitcode: &[u8],
) -> Vec<u8> {
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    file.extend([u8::from(unit == Unit::Library), u8::from(language == SourceLanguage::Hip)]);
    put_bytes(&mut file, target.id().as_bytes());
    put_number(&mut file, options.len());
    options.iter().for_each(|option| put_bytes(&mut file, option.as_encoded_bytes()));
    put_bytes(&mut file, bitcode);
    file.extend(Sha256::hash(&file));
    file
}

fn put_number(file: &mut Vec<u8>, number: usize) {
    file.extend((number as u64).to_le_bytes());
}

fn put_bytes(file: &mut Vec<u8>, bytes: &[u8]) {
    put_number(file, bytes.len());
    file.extend(bytes);
}

/// The part of a file that has not been read yet.
struct ObjectReader<'f>(&'f [u8]);

impl<'f> ObjectReader<'f> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N], &'static str> {
        let (array, rest) = self.0.split_first_chunk().ok_or(TRUNCATED)?;
        self.0 = rest;
        Ok(*array)
    }

    fn number(&mut self) -> Result<usize, &'static str> {
        usize::try_from(u64::from_le_bytes(self.array()?)).map_err(|_| DAMAGED)
    }

    fn bytes(&mut self) -> Result<&'f [u8], &'static str> {
        let length = self.number()?;
        self.0.split_off(..length).ok_or(TRUNCATED)
    }
}
