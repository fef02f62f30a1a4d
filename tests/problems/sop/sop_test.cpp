#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "cabs/problems/sop/descent.hpp"
#include "cabs/problems/sop/reader.hpp"
#include "cabs/problems/sop/separation.hpp"
#include "cabs/problems/sop/stretches.hpp"
#include "cabs/solver/check.hpp"

namespace cabs::sop {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Weights of any sign and scale. Precedences agree with a hidden order, except for a rare stray one.
Instance random_instance(Random& random, Site size, int ordered_percent) {
  const Length heaviest = std::array<Length, 3>{3, 1000, heaviest_weight}[random.below(3)];
  const Length lightest = random.below(4) == 0 ? -heaviest : 0;
  Sequence rank(size);
  std::iota(rank.begin(), rank.end(), 0);
  if (size > 2) random.shuffle(std::span(rank).subspan(1, size - 2));
  std::vector<Length> weights;
  std::vector<Sites> earlier(size);
  for (Site site = 0; site < size; ++site) {
    for (Site other = 0; other < size; ++other) {
      weights.push_back(random.between(lightest, heaviest));
      if (rank[other] < rank[site] && random.below(100) < ordered_percent) earlier[site].add(other);
    }
  }
  if (size > 1 && size < 9 && random.below(8) == 0)
    earlier[random.below(size - 1)].add(size - 1 - random.below(2));
  return {std::move(weights), std::move(earlier)};
}

std::vector<Sequence> all_feasible(const Instance& instance) {
  std::vector<Sequence> feasible;
  Sequence sequence(instance.size());
  std::iota(sequence.begin(), sequence.end(), 0);
  do {
    if (instance.evaluate(sequence)) feasible.push_back(sequence);
  } while (instance.size() > 3 && std::next_permutation(sequence.begin() + 1, sequence.end() - 1));
  return feasible;
}

/// By dynamic programming over the sets that a prefix can have.
std::optional<Length> optimum_of(const Instance& instance) {
  if (instance.contradictory()) return std::nullopt;
  std::map<std::pair<std::vector<bool>, Site>, Length> layer = {{{std::vector<bool>(instance.size()), 0}, 0}};
  for (Site depth = 1; depth < instance.size(); ++depth) {
    for (const auto& [state, length] : std::exchange(layer, {})) {
      std::vector<bool> visited = state.first;
      visited[state.second] = true;
      for (Site site = 0; site < instance.size(); ++site) {
        bool ready = !visited[site];
        instance.earlier(site).for_each([&](Site before) { ready = ready && visited[before]; });
        if (!ready) continue;
        Length& best = layer.try_emplace({visited, site}, infinite<Length>).first->second;
        best = std::min(best, length + instance.weight(state.second, site));
      }
    }
  }
  return layer.begin()->second;
}

TEST(Sop, EveryCostAndDominanceHoldsUnderAnyPrices) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Problem problem(random_instance(random, 1 + seed % 9, random.below(30)));
    std::optional<Length> optimum;
    for (const Sequence& sequence : all_feasible(problem.instance())) {
      optimum = std::min(optimum.value_or(infinite<Length>), problem.instance().length(sequence));
    }
    ASSERT_EQ(optimum_of(problem.instance()), optimum);
    const Subject subject = {std::make_shared<Instance>(problem.instance()), seed % 4 * 300'000};
    ASSERT_EQ(check_tree(problem, PrefixTree<2>(subject)), optimum);
  }
}

TEST(Sop, EverySequenceHasAnArcOfEachLandmark) {
  std::size_t landmarks = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const Instance instance = random_instance(random, 5 + seed % 4, random.below(40));
    if (instance.contradictory()) continue;
    std::vector<Flow> flow;
    for (Site from = 0; from < instance.size(); ++from) {
      instance.heads(from).for_each([&](Site to) {
        flow.push_back({from, to, random.fraction() * random.below(2) / 2});
      });
    }
    Meter meter;
    const std::vector<Sequence> feasible = all_feasible(instance);
    for (const Landmark& landmark : missed_landmarks(instance, flow, meter)) {
      ++landmarks;
      for (const Sequence& sequence : feasible) {
        const auto arc =
            std::ranges::adjacent_find(sequence, [&](Site a, Site b) { return landmark.has(a, b); });
        ASSERT_NE(arc, sequence.end()) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(landmarks, 500U);
}

void expect_arcs_by_definition(const Instance& instance) {
  for (Site from = 0; from < instance.size(); ++from) {
    for (Site to = 0; to < instance.size(); ++to) {
      const bool is_arc =
          to != from && !instance.earlier(from).has(to) && !instance.later(from).meets(instance.earlier(to));
      EXPECT_EQ(instance.heads(from).has(to), is_arc);
      EXPECT_EQ(std::ranges::count(instance.next_later(from), to) == 1,
                is_arc && instance.later(from).has(to));
    }
  }
}

TEST(Sop, TheMirrorImageTurnsEachWeightAndPrecedenceRound) {
  Random random(9);
  for (int round = 0; round < 20; ++round) {
    const Instance instance = random_instance(random, 9 + random.below(70), round);
    const Instance image = instance.mirrored();
    expect_arcs_by_definition(instance);
    expect_arcs_by_definition(image);
    for (Site from = 0; from < instance.size(); ++from) {
      for (Site to = 0; to < instance.size(); ++to) {
        EXPECT_EQ(image.weight(image.last() - to, image.last() - from), instance.weight(from, to));
        EXPECT_EQ(image.later(image.last() - to).has(image.last() - from), instance.later(from).has(to));
      }
    }
  }
}

TEST(Sop, EverySearchProvesTheOptimum) {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Site size = 1 + seed % 16;
    const Problem problem(random_instance(random, size, size > 10 ? 25 : random.below(30)));
    const auto optimum = optimum_of(problem.instance());
    check_searches(problem, optimum, 37, seed);
    if (seed % 5 == 0) check_stops(problem, optimum, seed);
  }
}

TEST(Sop, EachSizeOfTreeProvesTheOptimumBesideTheTasks) {
  for (const auto& [size, ordered_percent] : {std::pair(26, 20), {40, 35}, {128, 70}, {129, 70}, {390, 90}}) {
    Random random(size);
    const Problem problem(random_instance(random, size, ordered_percent));
    EXPECT_EQ(check_run(problem, {.threads = 2}, optimum_of(problem.instance())).status, Status::optimal);
  }
}

TEST(Sop, ALargeInstanceHasABoundBeforeItsPricesAreFinal) {
  Random random(3);
  std::stop_source source;
  const auto result =
      solve(Problem(random_instance(random, 600, 1)), {.stop_token = source.get_token(), .beam_only = true},
            {.bound = [&](Length, const Origin&) { source.request_stop(); }});
  EXPECT_TRUE(result.bound);
  EXPECT_FALSE(result.solution);
  EXPECT_LT(result.work, 150'000'000);
}

TEST(Sop, ADescentKeepsItsSequenceFeasibleAndItsLengthTrue) {
  Random random(1);
  const Instance instance = random_instance(random, 60, 5);
  Meter meter;
  Descent descent(instance, meter);
  descent.reset(instance.nearest_neighbour());
  const Length start = descent.length();
  for (int kick = 0; kick < 1000; ++kick) {
    const Length before = descent.length();
    const auto first = static_cast<Site>(random.between(1, 57));
    const auto last = static_cast<Site>(random.between(first, 57));
    descent.postpone(first, last, static_cast<Site>(random.between(last + 1, 58)), meter);
    descent.descend(meter);
    ASSERT_EQ(instance.evaluate(descent.sequence()), descent.length());
    descent.length() <= before ? descent.accept() : descent.reject();
    ASSERT_EQ(instance.evaluate(descent.sequence()), descent.length());
  }
  EXPECT_LT(descent.length(), start);
}

TEST(Sop, StretchesImproveTheIncumbentAndProveNothing) {
  Random random(2);
  const Instance instance = random_instance(random, 150, 3);
  Stop stop;
  Board<Length, Sequence> board([&](const Sequence& sequence) { return instance.evaluate(sequence); }, stop);
  const Length start = instance.length(instance.nearest_neighbour());
  board.offer(start, instance.nearest_neighbour(), {"start"});
  Slice<Length, Sequence> slice(board, 50'000'000);
  NeighbourhoodPasses<Length, Sequence, Stretches>(Stretches(instance, random), 1U << 28U).step(slice);
  EXPECT_LT(board.upper(), start);
  EXPECT_EQ(board.lower(), no_bound<Length>);
}

Problem read(const std::string& weights, const std::string& head = "DIMENSION: 4\n") {
  Input input = Input::from_text("TYPE: SOP\n" + head + "EDGE_WEIGHT_SECTION\n" + weights);
  tsplib::Document document = tsplib::read_document(input, {"SOP"});
  return from_document(document, input);
}

TEST(SopReader, TheDimensionMayBeRepeatedOrMissing) {
  const std::string matrix = "0 5 1 99\n-1 0 7 1\n-1 -1 0 9\n-1 -1 -1 0\n";
  for (const Problem& problem :
       {read(matrix), read("4\n" + matrix), read(matrix, ""), read("4 " + matrix, "")}) {
    EXPECT_EQ(problem.evaluate({0, 1, 2, 3}), 21);
    EXPECT_EQ(problem.violation({0, 2, 1, 3}), "node 2 must come before node 3");
    EXPECT_THAT(problem.violation({1, 0, 2, 3}), HasSubstr("start at node 1"));
    EXPECT_THAT(problem.violation({0, 1, 1, 3}), HasSubstr("twice"));
  }
}

TEST(SopReader, NamesWhatItRefuses) {
  EXPECT_THAT([] { read("0 1 2"); }, ThrowsMessage<InputError>(HasSubstr("needs 16 weights")));
  EXPECT_THAT([] { read("0 1000000000001 -1 0", ""); },
              ThrowsMessage<InputError>(HasSubstr("row 1, column 2")));
  EXPECT_THAT([] { read("2\n0 1.5\n-1 0", ""); }, ThrowsMessage<InputError>(HasSubstr("whole numbers")));
  EXPECT_THAT([] { read("1", "EDGE_WEIGHT_FORMAT: UPPER_ROW\n"); },
              ThrowsMessage<InputError>(HasSubstr("FULL_MATRIX")));
}

TEST(SopReader, ACycleOfPrecedencesIsInfeasible) {
  EXPECT_EQ(solve(read("0 1 1 1\n-1 0 -1 1\n-1 -1 0 1\n-1 -1 -1 0")).status, Status::infeasible);
}

}  // namespace
}  // namespace cabs::sop
