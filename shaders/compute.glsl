// Ends a compute shader: calls NAME_pass for every index below the count of rules/schema/passes.h.
layout(local_size_x = GROUP_SIZE) in;

#define DEFINE_COUNT(name, stage, needs, work, count)                                              \
    int name##_invocations() {                                                                     \
        return count;                                                                              \
    }
ALL_PASSES(DEFINE_COUNT)

#define JOIN(name, suffix) name##suffix
#define NAMED(name, suffix) JOIN(name, suffix)

void main() {
    if (INVOCATION < NAMED(NAME, _invocations)()) {
        NAMED(NAME, _pass)(0, INVOCATION);
    }
}
