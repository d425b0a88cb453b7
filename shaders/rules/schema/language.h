/* The words that the schema is written in. Buffers are arrays of quads: four 32-bit words. */
#ifndef RULES_SCHEMA_LANGUAGE_H
#define RULES_SCHEMA_LANGUAGE_H

/* clang-format off */
#if defined(TG_GLSL)
#define RULE
#define STRUCT(name) struct name
#define CONSTANT(name, value) const int name = value;
#define ENUMERATION(type, items) items
#define ITEM CONSTANT
#define INT(value) int(value)
#define UINT(value) uint(value)
#define Quad ivec4
#define quad ivec4
#else
#if defined(TG_IN_LANES)
#define RULE static inline __attribute__((always_inline))
#else
#define RULE static inline
#endif
#define STRUCT(name) typedef struct name name; struct name
#define CONSTANT(name, value) enum { name = (value) };
#define ENUMERATION(type, items) typedef enum type { items } type;
#define ITEM(name, value) name = (value),
#define INT(value) ((int)(value))
#define UINT(value) ((unsigned)(value))
STRUCT(Quad) { int x, y, z, w; };
RULE Quad quad(int x, int y, int z, int w) { return (Quad){x, y, z, w}; }
#endif

/* A record of one quad, and the functions to and from that. */
#define QUAD_RECORD(Type, name, a, b, c, d)                                                        \
    STRUCT(Type) { int a, b, c, d; };                                                              \
    RULE Type as_##name(Quad q) { Type found; SPREAD(a, b, c, d) return found; }                   \
    RULE Quad name##_quad(Type from) { return quad(from.a, from.b, from.c, from.d); }
#define SPREAD(a, b, c, d) found.a = q.x; found.b = q.y; found.c = q.z; found.d = q.w;

/* A longer one, from a list with a row Q(a, b, c, d) for each quad. TYPE_quads is its size. */
#define RECORD_OF(Type, QUADS)                                                                     \
    STRUCT(Type) { QUADS(DECLARE_QUAD) };                                                          \
    CONSTANT(Type##_quads, 0 QUADS(COUNT_QUAD))
#define DECLARE_QUAD(a, b, c, d) int a, b, c, d;
#define COUNT_QUAD(a, b, c, d) + 1

/* Whether the rules were compiled with a feature. */
#define MAY_HAVE(feature) ((FEATURES & (feature)) != 0)

/* A search of neighbours, of which the CPU's vector code has a form of its own. */
#define SEARCH(name) name

/* Macros, since a driver takes long over inlining each call. */
#define any_of(flags, wanted) (((flags) & (wanted)) != 0)
#define byte_of(word, index) (((word) >> (8 * (index))) & 255)
#define four_bytes(a, b, c, d) INT(UINT(a) | (UINT(b) << 8) | (UINT(c) << 16) | (UINT(d) << 24))
/* clang-format on */

#endif
