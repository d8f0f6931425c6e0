//! The benchmark's cases, from the library whose functions bench/peer.h describes.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};

use libloading::Library;
use serde_json::Value;

use crate::Result;

/// The values of `pfx_turn`.
const NO_TURN: u32 = 0;
const TURN_ALONE: u32 = 2;

pub struct Array<'a> {
    /// A copy of an input, since an output may land on it.
    pub input: Option<Vec<u8>>,
    /// Where an output is judged.
    pub output: &'a mut [u8],
    pub room: u64,
    pub offset: u64,
    pub in_place_of: Option<String>,
}

pub struct Problem<'a> {
    pub json: Value,
    pub count: u64,
    pub arrays: BTreeMap<String, Array<'a>>,
    rows: &'a Rows,
}

pub struct Rows {
    library: Library,
    peer: *mut c_void,
    _filter: CString,
}

impl Rows {
    pub fn open(path: &str, filter: &str, on_software: bool) -> Result<Self> {
        type Open = unsafe extern "C" fn(*const c_char, bool) -> *mut c_void;
        let filter = CString::new(filter)?;
        // SAFETY: the signature is that of bench/peer.h, and the filter lasts.
        let (peer, library) = unsafe {
            let library = Library::new(path)?;
            (library.get::<Open>(b"pfx_open_peer")?(filter.as_ptr(), on_software), library)
        };
        if peer.is_null() {
            return Err("out of memory".into());
        }
        Ok(Self { library, peer, _filter: filter })
    }

    /// Calls a function that takes the peer, and gives a string or NULL.
    fn call(&self, name: &str) -> Option<String> {
        type Call = unsafe extern "C" fn(*mut c_void) -> *const c_char;
        // SAFETY: the signature is that of bench/peer.h.
        unsafe {
            let function = self.library.get::<Call>(format!("pfx_peer_{name}").as_bytes());
            let text = function.expect("bench/peer.h declares it")(self.peer).as_ref()?;
            Some(CStr::from_ptr(text).to_string_lossy().into_owned())
        }
    }

    fn take_turn(&self, turn: u32) {
        type Take = unsafe extern "C" fn(u32) -> bool;
        // SAFETY: the signature is that of bench/turn.h.
        unsafe {
            self.library.get::<Take>(b"pfx_take_turn").expect("bench/turn.h declares it")(turn)
        };
    }

    fn require(&self, name: &str) -> Result<()> {
        self.call(name).map_or(Ok(()), |complaint| Err(complaint.into()))
    }

    fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.call("json").ok_or("out of memory")?)?)
    }

    pub fn next_case(&self) -> Option<String> {
        self.call("next")
    }

    pub fn is_copy(&self) -> Result<bool> {
        Ok(self.json()?["primitive"] == "copy")
    }

    /// Drop the problem before the next case.
    pub fn pose(&self) -> Result<Problem<'_>> {
        self.require("pose")?;
        // Compiling comes first, and needs no turn.
        self.take_turn(NO_TURN);
        let json = self.json()?;
        let mut arrays = BTreeMap::new();
        for (role, array) in json["arrays"].as_object().ok_or("no arrays")? {
            let number = |name: &str| array[name].as_u64().unwrap_or(0);
            let bytes = (number("count") * number("element_bytes")) as usize;
            // SAFETY: the problem has this memory until the next case. Only outputs stay borrowed.
            let memory = match bytes {
                0 => &mut [],
                _ => unsafe { std::slice::from_raw_parts_mut(number("data") as *mut u8, bytes) },
            };
            let is_written = array["written"] == true;
            let array = Array {
                input: (!is_written).then(|| memory.to_vec()),
                output: if is_written { memory } else { &mut [] },
                room: (number("room") * number("element_bytes")).next_multiple_of(4),
                offset: number("offset"),
                in_place_of: array["in_place_of"].as_str().map(String::from),
            };
            arrays.insert(role.clone(), array);
        }
        let count = json["count"].as_u64().ok_or("no count")?;
        Ok(Problem { json, count, arrays, rows: self })
    }

    pub fn judge(&self) -> Result<()> {
        self.require("judge")
    }
}

impl Problem<'_> {
    /// Waits until no other contender uses the GPU. Judging ends the turn.
    pub fn take_turn(&self) {
        self.rows.take_turn(TURN_ALONE);
    }

    pub fn end_turn(&self) {
        self.rows.take_turn(NO_TURN);
    }

    pub fn bytes(&self) -> usize {
        let bytes = |array: &Array| array.input.as_ref().map_or(array.output.len(), Vec::len);
        self.arrays.values().map(bytes).sum()
    }

    pub fn input(&self, role: &str) -> &[u8] {
        self.arrays[role].input.as_deref().unwrap_or_default()
    }

    pub fn output(&mut self, role: &str) -> &mut [u8] {
        self.arrays.get_mut(role).expect("the problem has it").output
    }

    /// On u32s with a count from the host, on a whole device, and with no other option changed.
    fn is_plain(&self, primitive: &str, allowed: &str) -> bool {
        let is_allowed = |name: &Value| {
            let name = name.as_str().unwrap_or_default();
            let is_word = ["type", "key"].contains(&name) && self.json["options"][name] == "u32";
            is_word || name == "capacity" || name == allowed
        };
        let all = |list: &str, test: &dyn Fn(&Value) -> bool| {
            self.json[list].as_array().is_some_and(|list| list.iter().all(test))
        };
        self.json["primitive"] == primitive
            && self.json["gpu_count"] == false
            && all("changed", &is_allowed)
            && all("disable", &|_| false)
            // Past this, the peers' grids outgrow a dimension or their arrays a binding.
            && (1..=1 << 26).contains(&self.count)
    }
}

pub fn is_scan_of_words(problem: &Problem) -> bool {
    problem.is_plain("scan", "exclusive") && problem.arrays.len() == 2
}

pub fn is_sort_of_pairs(problem: &Problem) -> bool {
    problem.is_plain("sort", "values") && problem.json["options"]["values"] == "u32"
}
