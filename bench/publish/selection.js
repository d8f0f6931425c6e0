// The cases that the docs show. They are fixed here, and not picked by their results.

const at = (label, row, ...powers) =>
  powers.map((power) => ({ label, power, name: `${row}/2^${power}` }));

/** For lengths that are no power of two, and for shapes such as "32x151936". */
const shaped = (label, row, ...shapes) =>
  shapes.map((shape) => ({ label, shape: shape.replaceAll("x", "×"), name: `${row}/${shape}` }));

export const ON_THE_GPU = [
  ...at("Copy, for scale", "copy/u32", 28).map((row) => ({ ...row, isBaseline: true })),
  ...at("Reduce u32", "reduce/u32", 10, 20, 24, 28),
  ...at("Scan u32", "scan/u32", 10, 16, 20, 24, 28),
  ...at("Scan u32 in place", "scan/u32/in-place", 16, 28),
  ...at("Scan u32, no subgroups", "scan/u32/no-subgroups", 24),
  ...at("Scan f32", "scan/f32", 28),
  ...at("Scan f16", "scan/f16", 29),
  ...at("Scan u16", "scan/u16", 29),
  ...at("Scan u8", "scan/u8", 30),
  ...at("Scan u64", "scan/u64", 27),
  ...at("Scan 2×2 matrices", "scan/matrix", 26),
  ...at("Map f32 to f16", "map/f32-to-f16", 28),
  ...at("Map a sum of two arrays", "map/add-buffer", 28),
  ...at("Sort u32", "sort/u32", 16, 20, 24, 28),
  ...at("Sort pairs", "sort/pairs", 16, 20, 24, 28),
  ...at("Sort pairs, no subgroups", "sort/pairs/no-subgroups", 24),
  ...at("Sort u64", "sort/u64", 27),
  ...at("Sort f32 depths", "sort/depths", 24),
  ...at("Sort u32, top half equal", "sort/low-16", 24),
  ...at("Sort 4 bytes by less", "sort/less-4", 24),
  ...at("Sort 16 bytes by less", "sort/less-16", 24),
  ...at("Top 1,024 of f32", "top_k/f32/k-1024", 24, 28),
  ...shaped("Top 50", "top_k/f32/k-50", "151936", "32x151936"),
  ...shaped("Top 8", "top_k/f32/k-8", "16384x256"),
  ...shaped("Top 64", "top_k/f32/k-64", "4096x4096"),
  ...shaped("Top 2,051", "top_k/f32/k-2051", "33x54822"),
  ...at("Median of f32", "kth/f32", 24),
  ...at("Merge two arrays, each of", "merge/u32", 27),
  ...at("Search, values in any order", "search/unsorted", 24),
  ...at("Search, sorted values", "search/sorted", 24),
  ...at("Expand counts of mean 8", "expand/mean-8", 27),
  ...at("Expand Pareto counts", "expand/heavy-tail", 27),
  ...at("Select half", "select/half", 16, 24, 28),
  ...at("Reduce segments of 8", "segments/reduce/offsets/mean-8", 24),
  ...at("Reduce segments of 1,000", "segments/reduce/offsets/mean-1000", 24),
  ...at("Scan by key", "segments/scan/keys/mean-8", 24, 28),
  ...at("Reduce by key", "segments/reduce/keys/mean-8", 24, 28),
  ...at("Run lengths", "segments/run-length/mean-8", 24, 28),
  ...at("Group by 256 keys", "group/256", 15, 24),
  ...at("Group by 2^18 keys", "group/2^18", 20),
  ...at("Group by 2^21 keys", "group/2^21", 24),
  ...at("Sum f32 by 1,000 groups", "group-reduce/f32/1000", 24),
  ...at("Sum f32 by 2^20 groups", "group-reduce/f32/2^20", 24),
  ...at("Match brackets", "match/walk", 24),
  ...at("Clip boxes", "clip/walk", 16, 24),
  ...at("Fold up boxes", "fold-up/walk", 24),
];

export const ON_THE_HOST = [
  ["Plan a scan that nothing has compiled before", "setup/later-plan"],
  ["Plan a scan from a warm store", "setup/plan/warm-store"],
  ["Open a device and plan, from a warm store", "setup/open-and-plan/warm-store"],
  ["Plan a scan again, for a new shape", "setup/new-shape"],
  ["Plan a sort again, for a new shape", "setup/new-shape/pairs"],
  ["Bind a scan", "setup/bind"],
  ["Record a scan", "setup/record"],
  ["Scan a host array of 1,000 u32", "host/scan/u32/1000"],
  ["Scan a host array of 1 GiB", "host/scan/u32/2^28"],
  ["Upload and download 1 GiB", "host/copy/u32/2^28"],
  ["`prefixa scan` on a 1 GiB `.npy`", "files/command/2^28"],
  ["Read, scan and write that file, with the device open", "files/parts/2^28"],
].map(([label, name]) => ({ label, name }));
