#include "cabs/solver/search/path.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "cabs/solver/random.hpp"

namespace cabs {
namespace {

TEST(Cursor, MovesThroughTheCommonAncestor) {
  Random random(1);
  std::vector<std::pair<Path<int>, std::vector<int>>> nodes(1);
  for (int step = 0; step < 200; ++step) {
    auto [path, steps] = nodes[random.below(nodes.size())];
    steps.push_back(step);
    nodes.emplace_back(path.then(step), steps);
  }
  Cursor<int> cursor;
  std::vector<int> state;
  for (int move = 0; move < 500; ++move) {
    const auto& [path, steps] = nodes[random.below(nodes.size())];
    const auto shared = std::ranges::mismatch(state, steps).in1 - state.begin();
    auto moves_left = static_cast<std::ptrdiff_t>(state.size() + steps.size()) - 2 * shared;
    cursor.move_to(
        path,
        [&](int step) {
          EXPECT_EQ(step, state.back());
          state.pop_back();
          --moves_left;
        },
        [&](int step) {
          state.push_back(step);
          --moves_left;
        });
    EXPECT_EQ(state, steps);
    EXPECT_EQ(moves_left, 0);
  }
}

TEST(Path, AVeryDeepOneIsFreedWhole) {
  const auto token = std::make_shared<int>();
  Path<std::shared_ptr<int>> path;
  for (int depth = 0; depth < 500'000; ++depth) path = path.then(token);
  EXPECT_EQ(path.depth(), 500'000U);
  path = {};
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace cabs
