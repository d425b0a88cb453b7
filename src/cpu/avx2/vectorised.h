/* Starts a file of loops over lanes, which the compiler turns into vector instructions. */
#ifndef TG_CPU_AVX2_VECTORISED_H
#define TG_CPU_AVX2_VECTORISED_H

#if defined(__GNUC__) && !defined(__clang__)
/* These passes leave behind truth values of one byte, which GCC's vectoriser then gives up on.
 * Releases before 12 forget the command line here, so its options stand again. */
#pragma GCC optimize("no-tree-pre", "no-thread-jumps", "no-tree-vrp", "no-tree-dominator-opts")
#pragma GCC optimize("no-tree-loop-distribute-patterns", "wrapv", "no-math-errno")
#pragma GCC optimize("no-trapping-math")
#endif

#define TG_IN_LANES
#define FOR_EACH_LANE _Pragma("omp simd") for (int lane = 0; lane < LANES; lane++)

#endif
