// The stage is the workgroup memory through which a tile passes between a buffer and the threads'
// strips. This picks the form that suits the kernel, and tile::cells describes its shape.
//
// Kernels that borrow it as plain memory take tile::stage_words.
import tile::cells::{TURNS, WINDOW, cell_ahead, own_row, own_turn, row_cell, stage_cell};

// Quads are quicker, but only for a kernel that does nothing with the stage but move wide views.
@if(plan::STAGE_SUITS_QUADS && plan::ARRAYS_ARE_WIDE) import tile::stage_quads as form;
@else import tile::stage_words as form;
import form::{cell_load, cell_store, quad_load, quad_store, row_load, row_store};
