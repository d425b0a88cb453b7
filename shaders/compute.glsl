// Ends a compute pass: calls PASS for every index below COUNT.
layout(local_size_x = GROUP_SIZE) in;

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    int index = int(group * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
    if (index < COUNT) {
        PASS(0, index);
    }
}
