#pragma once

// Each model is a copyable value, prepared once from a kernel's static dimensions. Calling it allocates
// nothing and is thread-safe; zero work takes zero time. `measured` says whether the case lies inside
// what was measured on this device. Each wraps a mechanism, the part that coefficients alone describe.
#include "simulator/kernels/attention.h"
#include "simulator/kernels/collective.h"
#include "simulator/kernels/elementwise.h"
#include "simulator/kernels/experts.h"
#include "simulator/kernels/gemm.h"
