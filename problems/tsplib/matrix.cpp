#include "cabs/problems/tsplib/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>
#include <utility>

#include "cabs/solver/io/words.hpp"

namespace cabs::tsplib {
namespace {

/// Which entries of each row a layout lists. The columns of one triangle are the rows of the other.
struct Layout {
  std::string_view name;
  bool left, diagonal, right;

  std::size_t count(std::size_t size) const {
    return size * (size - 1) / (left && right ? 1 : 2) + (diagonal ? size : 0);
  }
  std::size_t begin(std::size_t row) const { return left ? 0 : row + (diagonal ? 0 : 1); }
  std::size_t end(std::size_t row, std::size_t size) const { return right ? size : row + (diagonal ? 1 : 0); }
};

constexpr std::array<Layout, 9> layouts{{
    {"FULL_MATRIX", true, true, true},
    {"UPPER_ROW", false, false, true},
    {"LOWER_COL", false, false, true},
    {"LOWER_ROW", true, false, false},
    {"UPPER_COL", true, false, false},
    {"UPPER_DIAG_ROW", false, true, true},
    {"LOWER_DIAG_COL", false, true, true},
    {"LOWER_DIAG_ROW", true, true, false},
    {"UPPER_DIAG_COL", true, true, false},
}};

const Layout& layout_of(const Document& document, const Input& input) {
  const auto& [name, line] = document.weight_format;
  if (line == 0) {
    const bool square = document.dimension.line != 0 &&
                        layouts[0].count(document.dimension.value) == document.weights.numbers.size();
    if (square) return layouts[0];
    input.fail_at(document.weights.last_line, "the weights need an EDGE_WEIGHT_FORMAT, such as FULL_MATRIX");
  }
  const auto* const layout = std::ranges::find(layouts, name, &Layout::name);
  if (layout == layouts.end()) {
    input.fail_at(line, fmt::format("EDGE_WEIGHT_FORMAT {} is no layout of a matrix", quote(name)));
  }
  return *layout;
}

/// Whatever the diagonal holds becomes a whole zero.
void clear_diagonal(Weights& weights, const Layout& layout, std::size_t size) {
  std::size_t position = 0;
  for (std::size_t row = 0; layout.diagonal && row < size && position < weights.numbers.size(); ++row) {
    const std::size_t entry = position + row - layout.begin(row);
    weights.odd_words.erase(entry);
    if (entry < weights.numbers.size()) weights.numbers[entry] = 0;
    if (entry < weights.is_real.size()) weights.is_real[entry] = false;
    position += layout.end(row, size) - layout.begin(row);
  }
}

std::vector<double> take_reals(Weights& weights, std::size_t size, const Checkpoint& checkpoint) {
  const std::vector<tour::Length> numbers = std::move(weights.numbers);
  weights.is_real.resize(numbers.size());
  std::vector<double> reals;
  reals.reserve(size * size);
  for (std::size_t start = 0; start < numbers.size(); start += size) {
    if (checkpoint) checkpoint();
    for (std::size_t i = start; i < std::min(start + size, numbers.size()); ++i) {
      reals.push_back(weights.is_real[i] ? std::bit_cast<double>(numbers[i])
                                         : static_cast<double>(numbers[i]));
    }
  }
  return reals;
}

/// Fills the triangle that a layout leaves out, tile by tile, since one side of each copy is a column.
template <class Number>
void mirror(std::vector<Number>& weights, const Layout& layout, std::size_t size,
            const Checkpoint& checkpoint) {
  constexpr std::size_t tile = 32;
  for (std::size_t top = 0; top < size; top += tile) {
    if (checkpoint) checkpoint();
    const std::size_t bottom = std::min(top + tile, size);
    for (std::size_t column = 0; column < bottom; ++column) {
      for (std::size_t row = std::max(top, column); row < bottom; ++row) {
        Number& lower = weights[row * size + column];
        Number& upper = weights[column * size + row];
        lower = upper = row == column ? 0 : (layout.left ? lower : upper);
      }
    }
  }
}

/// In place: no row moves towards the front, so the last goes first.
template <class Number>
std::vector<Number> square(std::vector<Number> weights, const Layout& layout, std::size_t size,
                           const Checkpoint& checkpoint) {
  if (layout.left && layout.right) return weights;
  std::size_t start = weights.size();
  weights.reserve(size * size);
  while (weights.size() < size * size) {
    if (checkpoint) checkpoint();
    weights.resize(std::min(weights.size() + size, size * size));
  }
  for (std::size_t row = size; row-- > 0;) {
    if (checkpoint) checkpoint();
    const std::size_t length = layout.end(row, size) - layout.begin(row);
    start -= length;
    std::memmove(weights.data() + row * size + layout.begin(row), weights.data() + start,
                 length * sizeof(Number));
  }
  mirror(weights, layout, size, checkpoint);
  return weights;
}

}  // namespace

Matrix take_matrix(Document& document, const Input& input) {
  Weights& weights = document.weights;
  const Layout& layout = layout_of(document, input);
  std::size_t size = std::max(document.dimension.value, 1);
  while (document.dimension.line == 0 && layout.count(size) < weights.numbers.size()) ++size;
  clear_diagonal(weights, layout, size);
  if (!weights.odd_words.empty()) {
    const auto& [word, line] = weights.odd_words.begin()->second;
    input.fail_at(line, fmt::format("the weight {} is not a number", word));
  }
  if (layout.count(size) != weights.numbers.size()) {
    input.fail_at(weights.last_line,
                  fmt::format("{} needs {} weights for {} cities, but there are {}", layout.name,
                              layout.count(size), size, weights.numbers.size()));
  }

  Matrix matrix{static_cast<tour::City>(size)};
  const bool is_whole =
      std::find(weights.is_real.begin(), weights.is_real.end(), true) == weights.is_real.end();
  const bool is_copied = !is_whole || weights.numbers.capacity() != (size + 1) * (size + 1);
  input.require_memory(sizeof(tour::Length) * size * size * (is_copied ? 2 : 1));
  if (is_whole) {
    if (is_copied) weights.numbers.shrink_to_fit();
    matrix.weights = square(std::move(weights.numbers), layout, size, input.checkpoint());
  } else {
    matrix.reals = square(take_reals(weights, size, input.checkpoint()), layout, size, input.checkpoint());
  }
  return matrix;
}

}  // namespace cabs::tsplib
