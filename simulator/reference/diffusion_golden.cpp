// Runs the goldens of a diffusion transformer and of a VAE. Their tensors have no batch axis.
#include <algorithm>

#include "simulator/reference/golden.h"

namespace roofcast::reference {
namespace {

Tensor read_batched(const Golden& golden, const char* name, const Dims& dims, int unit_axes) {
  Tensor x = golden.io.read(name, DType::f32, dims);
  x.dims.insert(x.dims.begin(), unit_axes, 1);
  if (x.size() == 0) fail_at(golden.io.where(), "'{}' is empty", name);
  return x;
}

void compare_unbatched(Trial& trial, const std::string& name, Tensor actual) {
  const int64_t rank = trial.golden.io.read(name).rank();
  while (actual.rank() > rank && actual.dims[0] == 1) actual.dims.erase(actual.dims.begin());
  trial.compare(name, actual);
}

// Every rank gets the whole input, and must give the whole output.
void run_graph(Trial& trial, const std::string& graph, const Feed& feed, const std::string& output) {
  Interpreter interpreter = trial.load(graph);
  const std::vector<RankResult> results =
      trial.run(interpreter, std::vector(interpreter.grid().count(), feed));
  for (const RankResult& result : results) {
    for (const auto& [name, tensor] : result.probes) {
      if (trial.golden.io.has(name)) compare_unbatched(trial, name, tensor);
    }
    compare_unbatched(trial, "out." + output, result.output(output));
  }
}

// An image token's position is (its image's index, row, column), the last two counted from the centre.
// Text follows the image that reaches furthest, at one position on all three axes.
void add_positions(Feed& feed, const Golden& golden) {
  const std::vector<int64_t> shapes =
      golden.io.read("in.img_shapes", DType::i64, {Safetensors::kAnySize, 3}).integers();
  std::vector<int64_t> positions;
  std::vector<int64_t> is_reference;
  int64_t reach = 0;
  int64_t left = feed.step.image_tokens;
  for (int64_t image = 0; image * 3 < shapes.size(); ++image) {
    const int64_t rows = shapes[image * 3 + 1];
    const int64_t columns = shapes[image * 3 + 2];
    if (shapes[image * 3] != 1 || rows < 1 || columns < 1)
      fail_at(golden.io.where(), "each row of 'in.img_shapes' must be (1, rows, columns)");
    if (left -= rows * columns; left < 0) break;
    for (int64_t i = 0; i < rows * columns; ++i)
      positions.insert(positions.end(),
                       {image, i / columns - (rows + 1) / 2, i % columns - (columns + 1) / 2});
    is_reference.resize(positions.size() / 3, image > 0 ? 1 : 0);
    reach = std::max({reach, rows / 2, columns / 2});
  }
  if (left != 0)
    fail_at(golden.io.where(), "'in.img_shapes' does not add up to the rows of 'in.hidden_states'");
  feed.inputs["image_positions"] = Tensor::of_integers(positions, {feed.step.image_tokens, 3});
  feed.inputs["is_reference"] = Tensor::of_integers(is_reference, {1, feed.step.image_tokens});
  positions.clear();
  for (int64_t i = 0; i < feed.step.text_tokens; ++i) positions.insert(positions.end(), 3, reach + i);
  feed.inputs["text_positions"] = Tensor::of_integers(positions, {feed.step.text_tokens, 3});
}

}  // namespace

void run_denoiser(Trial& trial) {
  const Golden& golden = trial.golden;
  Feed feed{{.batch = 1}};
  feed.inputs = {{"latents", read_batched(golden, "in.hidden_states",
                                          {Safetensors::kAnySize, Safetensors::kAnySize}, 1)},
                 {"text", read_batched(golden, "in.encoder_hidden_states",
                                       {Safetensors::kAnySize, Safetensors::kAnySize}, 1)},
                 {"timestep", read_batched(golden, "in.timestep", {1}, 1)}};
  feed.step.image_tokens = feed.inputs["latents"].dim(1);
  feed.step.text_tokens = feed.inputs["text"].dim(1);
  add_positions(feed, golden);
  // Feed::add would make the sequence causal.
  const int64_t length = feed.step.image_tokens + feed.step.text_tokens;
  feed.step.sequences.add_full(length);
  feed.lists["sequences"] = {{length}};
  run_graph(trial, "denoise", feed, "sample");
}

void run_autoencoder(Trial& trial) {
  Feed feed{{.batch = 1}};
  feed.inputs = {
      {"latents", read_batched(trial.golden, "in.latents",
                               {Safetensors::kAnySize, Safetensors::kAnySize, Safetensors::kAnySize}, 2)},
      {"image", read_batched(trial.golden, "in.image",
                             {Safetensors::kAnySize, Safetensors::kAnySize, Safetensors::kAnySize}, 2)}};
  feed.step.latent_height = feed.inputs["latents"].dim(2);
  feed.step.latent_width = feed.inputs["latents"].dim(3);
  feed.add("frames", {feed.step.latent_height * feed.step.latent_width});
  run_graph(trial, "vae_decode", feed, "image");
  run_graph(trial, "vae_encode", feed, "moments");
}

}  // namespace roofcast::reference
