/* What the translated C builds on. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef u8 *ptr;

#define INLINE static inline __attribute__((always_inline))
#define SHARED static __attribute__((noinline, unused, const))

INLINE __attribute__((noreturn)) void rt_trap(void)
{
    asm volatile("illegal");
    __builtin_unreachable();
}

/* A number, with all that GCC knows of it forgotten. */
#define OPAQUE(number) ({ __auto_type opaque = (number); asm("" : "+r"(opaque)); opaque; })

/* Under other names, so that GCC does not expand them in line into words at odd addresses. */
void rt_memcpy(ptr to, ptr from, u32 length) asm("memcpy");
void rt_memmove(ptr to, ptr from, u32 length) asm("memmove");
void rt_memset(ptr to, u8 value, u32 length) asm("memset");

/* Multiplication. GCC often loses sight of a factor's width and calls __mulsi3, so the
   instruction is spelled out, unless a constant has so few bits that shifts are quicker. */

#define IS_SPARSE(factor) (__builtin_constant_p(factor) && \
    (__builtin_popcount(factor) <= 2 || __builtin_popcount((factor) + ((factor) & -(factor))) <= 1))

INLINE u32 rt_mulu(u16 a, u16 b)
{
    u32 product;
    if (IS_SPARSE(a) || IS_SPARSE(b) || __builtin_constant_p((u32)a * b))
        return (u32)a * b;
    asm("mulu.w %2,%0" : "=d"(product) : "%0"(a), "dmn"(b) : "cc");
    return product;
}

INLINE u32 rt_muls(i16 a, i16 b)
{
    u32 product;
    if (IS_SPARSE(a) || IS_SPARSE(b) || __builtin_constant_p(a * b))
        return (i32)a * b;
    asm("muls.w %2,%0" : "=d"(product) : "%0"(a), "dmn"(b) : "cc");
    return product;
}

INLINE u32 rt_mul32(u32 a, u32 b)
{
    if (__builtin_constant_p(b) && (IS_SPARSE(b) || b < 64 || -b < 64))
        return a * b;
    u16 middle = rt_mulu(a >> 16, b) + rt_mulu(a, b >> 16);
    return rt_mulu(a, b) + ((u32)middle << 16);
}

u64 rt_mulu32(u32 a, u32 b) asm("__mulu32") __attribute__((const));
u64 rt_muls32(i32 a, i32 b) asm("__muls32") __attribute__((const));
u64 rt_mul64(u64 a, u64 b) asm("__muldi3") __attribute__((const));

/* Division: the remainder is the high word of the result. `volatile` keeps GCC from moving one
   ahead of the test for a zero divisor. */

INLINE u32 rt_divs(i32 dividend, i16 divisor)
{
    asm volatile("divs.w %1,%0" : "+d"(dividend) : "dmn"(divisor) : "cc");
    return dividend;
}

/* The two of the simnet83-divide crate, which saturate. On overflow the register is unchanged. */

INLINE u32 simnet83_divs(i32 dividend, i16 divisor)
{
    asm volatile("divs.w %1,%0\n\t"
                 "bvc.s 1f\n\t"
                 "swap %0\n\t"
                 "eor.w %1,%0\n\t"
                 "add.w %0,%0\n\t" /* X is the quotient's sign */
                 "subx.l %0,%0\n\t"
                 "neg.l %0\n\t"
                 "add.w #0x7fff,%0\n"
                 "1:"
                 : "+&d"(dividend) : "d"(divisor) : "cc");
    return dividend;
}

INLINE u32 simnet83_divu(u32 dividend, u16 divisor)
{
    asm volatile("divu.w %1,%0\n\t"
                 "bvc.s 1f\n\t"
                 "move.l #0xffff,%0\n"
                 "1:"
                 : "+d"(dividend) : "dmn"(divisor) : "cc");
    return dividend;
}

/* Those of the simnet83-fixed crate. */

#define simnet83_muls rt_muls
#define simnet83_mulu rt_mulu

INLINE i16 simnet83_round(i32 product)
{
    asm("add.l %0,%0\n\tswap %0\n\tbpl.s 1f\n\taddq.w #1,%0\n1:" : "+d"(product) :: "cc");
    return product;
}

INLINE i16 simnet83_shift_rounded(i32 value, u16 places)
{
    u16 zero;
    /* X is the last bit shifted out, or stays clear if there is none. */
    asm("sub.w %1,%1\n\tasr.l %2,%0\n\taddx.w %1,%0"
        : "+d"(value), "=&d"(zero) : "dI"(places) : "cc");
    return value;
}

INLINE u16 simnet83_sqrt(u32 square)
{
    register u32 number asm("d0") = square;
    asm("jsr __sqrt" : "+d"(number) :: "d1", "d2", "a0", "cc");
    return number;
}

INLINE u32 simnet83_pack(i16 high, i16 low)
{
    u32 word;
    asm("swap %0\n\tmove.w %2,%0" : "=&d"(word) : "0"(high), "dm"(low) : "cc");
    return word;
}

/* Calls assembly that takes two addresses in A0 and A1, and changes no other register than A0. */
INLINE void simnet83_call_with_addresses(ptr entry, ptr first, ptr second)
{
    register ptr a0 asm("a0") = first;
    register ptr a1 asm("a1") = second;
    asm volatile("jsr %a2" : "+a"(a0) : "a"(a1), "a"(entry) : "cc", "memory");
}

/* Bit counts and reversals, for which the 68000 has no instructions. */

SHARED u32 rt_count_ones32(u32 x)
{
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    u16 nibbles = x + (x >> 16);
    u16 bytes = (nibbles & 0x0f0f) + (nibbles >> 4 & 0x0f0f);
    return (u8)(bytes + (bytes >> 8));
}

SHARED u32 rt_leading_zeros32(u32 x)
{
    static const u8 in_nibble[16] = {4, 3, 2, 2, 1, 1, 1, 1};
    u16 part = x >> 16;
    u8 zeros = 12;
    if (!part) part = x, zeros = 28;
    if (part > 0xff) part >>= 8, zeros -= 8;
    if (part > 0xf) part >>= 4, zeros -= 4;
    return (u8)(zeros + in_nibble[part]);
}

INLINE u32 rt_trailing_zeros32(u32 x) { return 32 - rt_leading_zeros32(~x & (x - 1)); }

INLINE u16 rt_swap_bytes16(u16 x)
{
    asm("ror.w #8,%0" : "+d"(x) :: "cc");
    return x;
}

INLINE u32 rt_swap_bytes32(u32 x)
{
    asm("ror.w #8,%0\n\tswap %0\n\tror.w #8,%0" : "+d"(x) :: "cc");
    return x;
}

SHARED u32 rt_reverse_bits32(u32 x)
{
    x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    return rt_swap_bytes32((x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4);
}

INLINE u32 rt_count_ones64(u64 x) { return rt_count_ones32(x >> 32) + rt_count_ones32(x); }
INLINE u32 rt_leading_zeros64(u64 x) { return x >> 32 ? rt_leading_zeros32(x >> 32) : 32 + rt_leading_zeros32(x); }
INLINE u32 rt_trailing_zeros64(u64 x) { return (u32)x ? rt_trailing_zeros32(x) : 32 + rt_trailing_zeros32(x >> 32); }
INLINE u64 rt_swap_bytes64(u64 x) { return (u64)rt_swap_bytes32(x) << 32 | rt_swap_bytes32(x >> 32); }
INLINE u64 rt_reverse_bits64(u64 x) { return (u64)rt_reverse_bits32(x) << 32 | rt_reverse_bits32(x >> 32); }
