//! A few calls for a page to make. The test judges what they give.
#![cfg(target_family = "wasm")]

use prefixa::{Buffers, Map, Prefixa, Scan, Sort};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Gpu(Prefixa);

#[wasm_bindgen]
impl Gpu {
    pub async fn open() -> Result<Gpu, JsError> {
        Ok(Self(Prefixa::open().await?))
    }

    /// Through a plan, on buffers.
    pub async fn scan(&self, numbers: Vec<u32>) -> Result<Vec<u32>, JsError> {
        let (gpu, count) = (&self.0, numbers.len() as u64);
        let (input, output) = (gpu.create_buffer(&numbers)?, gpu.create_buffer(&numbers)?);
        let plan = gpu.plan(&Scan::new().capacity(count))?;
        plan.bind(Buffers::new().input(&input).output(&output))?.run(count).await?;
        Ok(gpu.read(&output).await?)
    }

    pub async fn sort(&self, keys: Vec<f32>) -> Result<Vec<f32>, JsError> {
        Ok(self.0.sort(&keys, &Sort::new()).await?)
    }

    /// The caller's WGSL is what takes the core through most of rust/libc.
    pub async fn map(&self, numbers: Vec<f32>, wgsl: String) -> Result<Vec<f32>, JsError> {
        Ok(self.0.map(&numbers, &Map::new().wgsl(wgsl)).await?)
    }
}
