// Shift counts by a number's significant bits. The MA1024's inner loops are short of ALU cycles and
// have transfers to spare, so they look these up.

const LEAST_COUNT = -15;
table counts[i: 33 - LEAST_COUNT] = i + LEAST_COUNT;
// The left shift that makes a number fit for `recip`.
table normalising[magnitude: 17] = 15 - magnitude;
table leading_bit[magnitude: 17] = (1 << magnitude) >> 1;

inline fn plus(magnitude, constant) {
    return counts[magnitude + (constant - LEAST_COUNT)];
}
