//! Plans and jobs, on the caller's device and buffers.

use pollster::block_on;
use prefixa::*;

use crate::{GPU, ok, refused};

/// With WebGPU's default limits, and no feature.
fn plain_device() -> Prefixa {
    let adapter = block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let (device, queue) = block_on(adapter.request_device(&Default::default())).unwrap();
    ok(Prefixa::new(&device, &queue))
}

#[test]
fn two_jobs_in_one_pass_hand_on_a_count() -> Result<()> {
    let gpu = plain_device();
    assert!(gpu.features().is_empty());
    let numbers = gpu.create_buffer(&[5u32, 20, 7, 30, 40, 50])?;
    let (kept, count) = (gpu.create_buffer(&[0u32; 6])?, gpu.create_buffer(&[0u32])?);
    let keep =
        "var<uniform> least: u32; fn keep(x: u32, index: u32) -> bool { return x >= least; }";
    let buffers =
        Buffers::new().input(&numbers).output(&kept).count_out(&count).params_value(&10u32);
    let select = gpu.plan(&Select::new().wgsl(keep).capacity(6))?.bind(buffers)?;
    let buffers = Buffers::new().input(&kept).output(numbers.slice(..20)).count_in(&count);
    let scan = gpu.plan(&Scan::new().initial(1u32).capacity(6))?.bind(buffers)?;
    assert_eq!((select.max_count(), scan.max_count()), (6, 5));

    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    select.record(&mut pass, 5)?;
    refused(scan.record(&mut pass, 6), ErrorKind::Limit, "5");
    scan.record(&mut pass, 5)?;
    drop((pass, select, scan));
    gpu.queue().submit([encoder.finish()]);
    assert_eq!(ok(gpu.read::<u32>(&numbers)), [21, 51, 91, 30, 40, 50]);
    Ok(())
}

#[test]
fn a_buffer_of_no_elements_holds_none() -> Result<()> {
    let (empty, least) = (GPU.create_buffer::<u32>(&[])?, GPU.create_buffer(&[7u32])?);
    assert_eq!(ok(GPU.read::<u32>(&empty)), []);
    let plan = GPU.plan(&Reduce::new().op(Op::Min).capacity(3))?;
    let job = plan.bind(Buffers::new().input(&empty).output(&least))?;
    ok(job.run(job.max_count()));
    assert_eq!(ok(GPU.read::<u32>(&least)), [u32::MAX]);
    Ok(())
}

#[test]
fn threads_share_a_plan() -> Result<()> {
    let plan = GPU.plan(&Scan::new().capacity(3))?;
    let work = |number: u32| -> Result<()> {
        let (input, output) = (GPU.create_buffer(&[number; 3])?, GPU.create_buffer(&[0u32; 3])?);
        let job = plan.bind(Buffers::new().input(&input).output(&output))?;
        std::thread::spawn(move || ok(job.run(3))).join().unwrap();
        assert_eq!(ok(GPU.read::<u32>(&output)), [number, 2 * number, 3 * number]);
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads = [1, 2, 3, 4].map(|number| scope.spawn(move || work(number)));
        threads.into_iter().try_for_each(|thread| thread.join().unwrap())
    })
}

#[test]
fn collectives_compile() -> Result<()> {
    let prefix = Some("mine_".into());
    let source =
        GPU.collectives(&Collectives { workgroup_size: 64, prefix, ..Default::default() })?;
    assert!(source.contains("fn mine_workgroup_"));
    let source = wgpu::ShaderSource::Wgsl(source.into());
    drop(GPU.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }));
    Ok(())
}

#[test]
fn a_destroyed_device_gives_errors() -> Result<()> {
    let gpu = plain_device();
    let (input, output) = (gpu.create_buffer(&[1u32])?, gpu.create_buffer(&[0u32])?);
    let job =
        gpu.plan(&Map::new().capacity(1))?.bind(Buffers::new().input(&input).output(&output))?;
    gpu.device().destroy();
    refused(block_on(job.run(1)), ErrorKind::DeviceLost, "lost");
    refused(block_on(gpu.read::<u32>(&output)), ErrorKind::DeviceLost, "lost");
    refused(block_on(gpu.scan(&[1u32], &Scan::new())), ErrorKind::DeviceLost, "lost");
    Ok(())
}

#[test]
fn a_buffer_of_another_device_is_refused() -> Result<()> {
    let other = plain_device();
    let (input, output) = (other.create_buffer(&[1u32])?, GPU.create_buffer(&[0u32])?);
    let plan = GPU.plan(&Map::new().capacity(1))?;
    refused(plan.bind(Buffers::new().input(&input).output(&output)), ErrorKind::Driver, "Device");
    Ok(())
}
