// Kernels that rearrange elements without arithmetic.
#include <algorithm>
#include <numeric>

#include "simulator/reference/kernels/families.h"

namespace roofcast::reference::kernels {
namespace {

Tensor reshape(const KernelCall& call) {
  return reshaped(call.in(0), call.feed.dims_of(call["shape"].sizes()));
}

Tensor unsqueeze(const KernelCall& call) {
  Tensor y = call.in(0);
  y.dims.insert(y.dims.end() + (call.size("at") + 1), 1);
  return y;
}

Tensor transpose(const KernelCall& call) {
  return transposed(call.in(0), call.size("axis"), call.size("other_axis"));
}

Tensor slice(const KernelCall& call) {
  return sliced(call.in(0), call.size("axis"), call.size("start"), call.size("stop"), call.size("step"));
}

Tensors split(const KernelCall& call) {
  Tensors parts;
  int64_t start = 0;
  for (const int64_t length : call.feed.dims_of(call["sizes"].sizes())) {
    parts.push_back(sliced(call.in(0), call.size("axis"), start, start + length));
    start += length;
  }
  return parts;
}

Tensor contiguous(const KernelCall& call) { return call.in(0); }

Tensor concat(const KernelCall& call) {
  Tensors parts;
  for (const TensorId part : call.node.inputs) parts.push_back(call.rank[part]);
  return concatenated(parts, call.size("axis"));
}

Tensor interleave(const KernelCall& call) {
  const Tensor& even = call.in(0);
  const Tensor& odd = call.in(1);
  Tensor y(even.dtype, even.dims_with(-1, 2 * even.dim(-1)));
  for (int64_t i = 0; i < even.size(); ++i) {
    y.values[2 * i] = even.values[i];
    y.values[2 * i + 1] = odd.values[i];
  }
  return y;
}

Tensor take_rows(const KernelCall& call) { return taken(call.in(0), 0, call.indexes(1, call.in(0).dim(0))); }

Tensor put_rows(const KernelCall& call) {
  Tensor y = call.in(0);
  const std::vector<int64_t> rows = call.indexes(1, y.dim(0));
  const int64_t width = element_count(y.dims_with(0, 1));
  const bool adds = call["add"].truth();
  const std::vector<float>& values = call.in(2).values;
  for (int64_t i = 0; i < values.size(); ++i) {
    float& target = y.values[rows[i / width] * width + i % width];
    target = adds ? target + values[i] : values[i];
  }
  return y;
}

Tensor embed(const KernelCall& call) {
  const Tensor& table = call.in(1);
  const int64_t held = table.dim(0);
  if (!call["sharded"].truth()) return taken(table, 0, call.indexes(0, held));
  const int64_t own = call.grid.place_in("tensor", call.rank.index);
  std::vector<int64_t> rows = call.indexes(0, held * call.grid.tensor);
  for (int64_t& row : rows) row = row / held == own ? row % held : kZeros;
  return taken(table, 0, rows);
}

Tensor take_along(const KernelCall& call) {
  const Tensor& x = call.in(0);
  const std::vector<int64_t> columns = call.indexes(1, x.dim(-1));
  Tensor y(x.dtype, call.in(1).dims);
  for (int64_t i = 0; i < y.size(); ++i) y.values[i] = x.row(i / y.dim(-1))[columns[i]];
  return y;
}

Tensor argsort(const KernelCall& call) {
  const Tensor& x = call.in(0);
  std::vector<int64_t> order(x.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int64_t i) { return x.values[i]; });
  return Tensor::of_integers(order, x.dims);
}

}  // namespace

std::vector<Kernel> movement() {
  return {{"reshape", reshape},       {"unsqueeze", unsqueeze}, {"transpose", transpose},
          {"slice", slice},           {"split", split},         {"contiguous", contiguous},
          {"spread", contiguous},     {"concat", concat},       {"interleave", interleave},
          {"take_rows", take_rows},   {"put_rows", put_rows},   {"embed", embed},
          {"take_along", take_along}, {"argsort", argsort}};
}

}  // namespace roofcast::reference::kernels
