#include "simulator/support/checked.h"

#include "simulator/support/error.h"

namespace roofcast {

void count_overflowed() { fail("a size overflows 64 bits; use smaller dimensions or a smaller workload"); }

}  // namespace roofcast
