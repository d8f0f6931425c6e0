// Single units of an array, through the view that pfx_unit_view gives.
param view;

import plan::UNIT_BITS;
@if(UNIT_BITS == 128u) import elements::quads(data = view, WORDS = 4u)::{load, store};
@else import elements::array(view, BITS = UNIT_BITS)::{load, store};

alias Unit = array<u32, (UNIT_BITS + 31u) / 32u>;
