//! Times the crate beside lampshade and wgpu_sort, and prints JSON as the other contenders do.
//!
//! Usage: rust-bench build/libprefixa-rows.so [FILTER]

mod ours;
mod rows;
mod with_lampshade;
mod with_wgpu_sort;

use std::env;
use std::process::ExitCode;

use prefixa::ErrorKind;
use serde_json::{Value, json};

use rows::{Problem, Rows};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Gives its median time in microseconds, and leaves its outputs in the problem.
type Measure = fn(&mut Problem) -> Result<f64>;

/// Each with the problems that it takes.
type Peer = (&'static str, fn(&Problem) -> bool, Measure);
const PEERS: [Peer; 4] = [
    ("wgpu_sort", rows::is_sort_of_pairs, with_wgpu_sort::sort),
    ("lampshade", rows::is_scan_of_words, with_lampshade::scan),
    ("lampshade", rows::is_sort_of_pairs, with_lampshade::sort),
    ("lampshade, interleaved", rows::is_sort_of_pairs, with_lampshade::sort_interleaved),
];

/// Adds the figures to an entry of cli/bench_report.h's JSON, and gives them as text.
fn run(contender: &ours::Contender, rows: &Rows, entry: &mut Value) -> Result<String> {
    let mut problem = rows.pose()?;
    let peers: Vec<_> = PEERS.iter().filter(|(_, takes, _)| takes(&problem)).collect();
    let (microseconds, as_a_peer) = contender.measure(&mut problem, !peers.is_empty())?;
    rows.judge()?;
    let bytes = problem.bytes();
    (entry["count"], entry["bytes"]) = (json!(problem.count), json!(bytes));
    (entry["microseconds"], entry["peers"]) = (json!(microseconds), json!({}));
    let mut line = format!("{microseconds:10.1}{:10.1} GB/s", bytes as f64 / microseconds / 1e3);
    let Some(ours) = as_a_peer else { return Ok(line) };
    entry["beside_peers"] = json!(ours);
    line += &format!("   timed as a peer{ours:10.1}");
    for (peer, _, measure) in peers {
        let judged = measure(&mut problem).and_then(|theirs| rows.judge().map(|()| theirs));
        let theirs = judged.map_err(|error| format!("{peer}: {error}"))?;
        entry["peers"][peer] = json!(theirs);
        line += &format!("   {peer}{theirs:10.1}  {:.2}x", theirs / ours);
    }
    Ok(line)
}

fn is_left_out(error: &(dyn std::error::Error + 'static)) -> bool {
    let kind = error.downcast_ref().map(prefixa::Error::kind);
    matches!(kind, Some(ErrorKind::Limit | ErrorKind::Unsupported))
}

fn main() -> Result<ExitCode> {
    let library = env::args().nth(1).ok_or("usage: rust-bench libprefixa-rows.so [FILTER]")?;
    let filter = env::args().nth(2).unwrap_or("*".into());
    let contender = ours::Contender::open()?;
    let device = contender.name();
    let rows = Rows::open(&library, &filter, contender.is_software())?;

    // The table goes to standard error, so that an interrupted run leaves its figures.
    eprintln!("{device}, from Rust. Median microseconds; every output checked.\n");
    let (mut results, mut code) = (Vec::new(), ExitCode::SUCCESS);
    while let Some(name) = rows.next_case() {
        if rows.is_copy()? {
            eprintln!("{name:42}left out: it is no primitive");
            continue;
        }
        let mut entry = json!({ "name": name });
        match run(&contender, &rows, &mut entry) {
            Ok(figures) => eprintln!("{name:42}{figures}"),
            Err(error) if is_left_out(&*error) => {
                eprintln!("{name:42}left out: {error}");
                continue;
            }
            Err(error) => {
                eprintln!("{name:42}FAILED: {error}");
                entry =
                    json!({ "name": name, "count": entry["count"], "error": error.to_string() });
                code = ExitCode::FAILURE;
            }
        }
        results.push(entry);
    }
    println!("{:#}", json!({ "contender": "from Rust", "device": device, "results": results }));
    Ok(code)
}
