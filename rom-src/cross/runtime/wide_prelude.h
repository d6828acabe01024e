/* Integers of 65 to 128 bits. They are rare, so these are plain rather than fast. */

typedef struct { u64 high, low; } wide;

INLINE wide wide_from_signed(i64 x) { return (wide){x >> 63, x}; }
INLINE wide wide_truncate(wide x, int bits) { return (wide){x.high & ~0ull >> (128 - bits), x.low}; }
INLINE wide wide_signed(wide x, int bits) { return (wide){(i64)(x.high << (128 - bits)) >> (128 - bits), x.low}; }

INLINE wide wide_and(wide a, wide b) { return (wide){a.high & b.high, a.low & b.low}; }
INLINE wide wide_or(wide a, wide b) { return (wide){a.high | b.high, a.low | b.low}; }
INLINE wide wide_xor(wide a, wide b) { return (wide){a.high ^ b.high, a.low ^ b.low}; }

SHARED wide wide_add(wide a, wide b) { return (wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low}; }
SHARED wide wide_subtract(wide a, wide b) { return (wide){a.high - b.high - (a.low < b.low), a.low - b.low}; }

SHARED int wide_order(wide a, wide b, int is_signed)
{
    if (a.high != b.high)
        return (is_signed ? (i64)a.high < (i64)b.high : a.high < b.high) ? -1 : 1;
    return a.low < b.low ? -1 : a.low > b.low;
}

SHARED wide wide_shift_left(wide x, wide count)
{
    int by = count.low & 127;
    if (by >= 64)
        return (wide){x.low << (by - 64), 0};
    return (wide){x.high << by | x.low >> 1 >> (63 - by), x.low << by};
}

SHARED wide wide_shift_right(wide x, wide count, int is_signed)
{
    int by = count.low & 127;
    u64 fill = is_signed ? (i64)x.high >> 63 : 0;
    if (by >= 64)
        x = (wide){fill, x.high}, by -= 64;
    return (wide){fill << 1 << (63 - by) | x.high >> by, x.high << 1 << (63 - by) | x.low >> by};
}

SHARED wide wide_multiply(wide a, wide b)
{
    u64 low = rt_mulu32(a.low, b.low);
    u64 inner = rt_mulu32(a.low >> 32, b.low) + (low >> 32);
    u64 outer = rt_mulu32(a.low, b.low >> 32) + (u32)inner;
    u64 high = rt_mulu32(a.low >> 32, b.low >> 32) + (inner >> 32) + (outer >> 32);
    return (wide){high + a.high * b.low + a.low * b.high, outer << 32 | (u32)low};
}

INLINE wide wide_negate_if(int condition, wide x) { return condition ? wide_subtract((wide){}, x) : x; }

SHARED wide wide_divide(wide a, wide b, int is_signed)
{
    int a_is_negative = is_signed && a.high >> 63, b_is_negative = is_signed && b.high >> 63;
    wide quotient = wide_negate_if(a_is_negative, a), rest = {};
    b = wide_negate_if(b_is_negative, b);
    for (int bit = 0; bit < 128; bit++) {
        rest = wide_add(rest, rest);
        rest.low |= quotient.high >> 63;
        quotient = wide_add(quotient, quotient);
        if (wide_order(rest, b, 0) >= 0)
            rest = wide_subtract(rest, b), quotient.low |= 1;
    }
    return wide_negate_if(a_is_negative != b_is_negative, quotient);
}

SHARED wide wide_remainder(wide a, wide b, int is_signed)
{
    return wide_subtract(a, wide_multiply(wide_divide(a, b, is_signed), b));
}
