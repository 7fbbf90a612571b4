/* Instruction sets chosen at run time. Each function marked with one has a portable twin. */
#ifndef LF_BASE_CPU_H
#define LF_BASE_CPU_H

#include "base/budget.h"

#ifdef __x86_64__
#define HAS_X86_PATHS 1
#define WITH_AVX2 __attribute__((target("popcnt,bmi,bmi2,avx2")))
#define WITH_AVX512                                                                             \
    __attribute__((target("popcnt,bmi,bmi2,avx2,avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi," \
                          "avx512bitalg,avx512vpopcntdq,gfni")))

static inline bool may_use_avx2(const Budget *budget) {
    return budget_allows(budget, LF_SHORTCUT_VECTORS) && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi2");
}

static inline bool may_use_avx512(const Budget *budget) {
    return may_use_avx2(budget) && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bitalg") &&
           __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
}
#endif

#endif
