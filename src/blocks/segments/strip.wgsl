// What a thread knows of the segments in its strip, the consecutive items that it holds. Whichever
// way the segments are given, fetching a strip yields this. A set of items has a bit for each.

struct Strip {
    tile: u32,  // Of elements.
    live: u32,  // The items to fold,
    heads: u32, // and those of them that start a segment.
}

// The one that was fetched last.
var<private> own: Strip;
