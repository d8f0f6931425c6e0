// What a thread knows of the segments in its strip.
struct Strip {
    tile: u32,  // Of elements.
    live: u32,  // The items to fold,
    heads: u32, // and those of them that start a segment.
}

// The one that was fetched last.
var<private> own: Strip;
