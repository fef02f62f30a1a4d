#include <gmock/gmock.h>

#include <future>
#include <numeric>

#include "cabs/problems/api/call.hpp"
#include "cabs/problems/tour/route.hpp"
#include "cabs/solver/any/erase.hpp"
#include "trips.hpp"

namespace cabs::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAreArray;

constexpr unsigned all_features = 32;

/// What floating point may lose in a sum of the trip's weights, or in its angles.
double noise_of(const Trip& trip) {
  double largest = trip.distance == Distance::haversine ? 1000 : 0;
  for (const double weight : trip.weights)
    largest = std::max(largest, weight == infinity ? 0 : std::abs(weight));
  return 1e-14 * trip.size * largest;
}

void expect_solution(const Trip& trip, const Progress& progress) {
  ASSERT_THAT(progress.solution, UnorderedElementsAreArray(trip.all_cities()));
  EXPECT_NEAR(progress.cost.value().as<double>(), trip.cost(progress.solution, trip.is_directed()),
              noise_of(trip));
}

void expect_optimum(const Trip& trip, const Result& result, double optimum) {
  EXPECT_EQ(result.ending, Ending::proof);
  if (optimum == infinity) {
    EXPECT_EQ(result.status, Status::infeasible);
    EXPECT_FALSE(result.cost || result.bound || !result.solution.empty());
    return;
  }
  ASSERT_EQ(result.status, Status::optimal);
  expect_solution(trip, result);
  EXPECT_LE(result.cost->as<double>(), optimum + result.tolerance + noise_of(trip));
  for (const Sample& sample : result.history) {
    EXPECT_LE(sample.bound.value_or(optimum).as<double>(),
              optimum + (result.tolerance > 0 ? 0 : noise_of(trip)));
  }
}

TEST(Routes, AgreeWithBruteForceInEveryCombination) {
  Random random(1);
  for (unsigned round = 0; round < 100 * all_features && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Trip trip = random_trip(1 + random.below(7), round % all_features, random);
    const Result result = trip.solve({.threads = random.below(8) == 0 ? 2U : 1U,
                                      .on_solution = [&](const Progress& now) { expect_solution(trip, now); },
                                      .beam_only = random.below(4) == 0});
    expect_optimum(trip, result, trip.optimum());
    if (!result.cost) continue;
    EXPECT_EQ(trip.solve({.work_limit = 0, .initial = result.solution}).cost, result.cost);
  }
}

TEST(Routes, ThroughPointsAgreeWithTheirMatrices) {
  Random random(2);
  for (unsigned features = 0; features < all_features && !HasFailure(); ++features) {
    SCOPED_TRACE(features);
    Trip trip = random_points(30, features % 3 == 0 ? Distance::haversine : Distance::euclidean, random);
    add_itinerary(trip, features, random);
    const Options options = {.work_limit = 30'000'000};
    const Result points = trip.solve(options);
    trip.coordinates.clear();
    const Result matrix = trip.solve(options);
    ASSERT_EQ(points.cost.has_value(), matrix.cost.has_value());
    if (!points.cost) continue;
    expect_solution(trip, points);
    EXPECT_LE(points.bound.value(), *matrix.cost);
    EXPECT_LE(matrix.bound.value(), *points.cost);
  }
}

TEST(Routes, HaveAToleranceOfOneInTenMillion) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    Trip trip = random_points(6, static_cast<Distance>(random.below(3)), random);
    if (round % 2 == 0) trip.coordinates.clear();
    const Result result = trip.solve();
    EXPECT_LE(result.tolerance, 1e-7 * result.cost->as<double>());
  }
}

TEST(Routes, AlongALineDoNotReturn) {
  Random random(4);
  std::vector<double> places(5000);
  for (double& place : places) place = random.fraction();
  const auto [low, high] = std::ranges::minmax(places);
  const Result result = solve_points(
      {places, 1}, {.work_limit = 100'000'000, .target = (high - low) * 1.000001}, {.open = true});
  EXPECT_NEAR(result.cost->as<double>(), high - low, 1e-6);
}

TEST(Matrices, KeepDecimalsExact) {
  const Result result = solve_matrix(std::vector{0.0, 0.1, 9.0, 9.0, 0.0, 0.2, 0.31, 9.0, 0.0});
  EXPECT_EQ(to_string(*result.cost), "0.61");
  EXPECT_EQ(result.bound, result.cost);
  EXPECT_EQ(result.tolerance, 0);
}

TEST(Matrices, AreNotBlurredByAHugeWeight) {
  Random random(5);
  for (const double huge : {1e6, 1e9, 1e18, std::numeric_limits<double>::max()}) {
    Trip trip{.size = 7};
    for (int i = 0; i < 49; ++i) trip.weights.push_back(i % 5 == 0 ? huge : random.fraction());
    const Result result = trip.solve();
    ASSERT_EQ(result.status, Status::optimal);
    EXPECT_NEAR(result.cost->as<double>(), trip.optimum(), 1e-7);
    EXPECT_LT(result.tolerance, 1e-6);
  }
}

TEST(Matrices, ClaimNoProofThatRestsOnAWeightBeyondTheirRange) {
  const Result result = solve_matrix(std::vector{0.0, 0.1, 0.1, 0.1, 0.0, 1e30, 0.1, 2e30, 0.0});
  EXPECT_EQ(result.status, Status::feasible);
  EXPECT_EQ(result.ending, Ending::exhausted);
  EXPECT_LE(*result.bound, 1e30);
}

TEST(Matrices, WithNoWayBackAreInfeasibleAtOnce) {
  constexpr int size = 300;
  std::vector<double> weights(size * size, 1.5);
  for (int from = size / 2; from < size; ++from) std::fill_n(&weights[from * size], size / 2, infinity);
  EXPECT_EQ(solve_matrix(weights, {.work_limit = 100'000}).status, Status::infeasible);
  EXPECT_EQ(solve_matrix(weights, {.gap = 1}, {.open = true}).cost, 1.5 * (size - 1));
}

TEST(Matrices, CountAsSymmetricDespiteRoundingErrors) {
  Random random(6);
  Trip trip = random_points(7, Distance::euclidean, random);
  trip.coordinates.clear();
  trip.itinerary = {.fixed = {{1, 2}, {3, 2}}};  // contradictory if directed
  const double optimum = trip.optimum();
  for (double& weight : trip.weights) weight *= 1 + 1e-12 * random.fraction();
  EXPECT_NEAR(trip.solve().cost.value().as<double>(), optimum, 1e-7 * optimum);
}

std::vector<double> square_of(int cities, std::uint64_t seed) {
  Random random(seed);
  std::vector<double> coordinates(2 * cities);
  for (double& coordinate : coordinates) coordinate = random.fraction();
  return coordinates;
}

TEST(Routes, ComeSoonWhereACityHasOnlyFarLegs) {
  constexpr std::int64_t cities = 10'000;
  Itinerary itinerary;
  for (std::int64_t city = 1; city < cities - 2; ++city) itinerary.forbidden.push_back({0, city});
  const Result result =
      solve_points({square_of(cities, 1)}, {.work_limit = 100'000'000, .target = 1e9}, itinerary);
  ASSERT_EQ(result.ending, Ending::target);
  EXPECT_GE(std::min(result.solution[1], result.solution.back()), cities - 2);
}

TEST(Goals, AreInTheUsersUnits) {
  const std::vector<double> coordinates = square_of(1000, 1);
  const Result first = solve_points({coordinates}, {.target = 24.5});
  EXPECT_EQ(first.ending, Ending::target);
  EXPECT_LE(*first.cost, 24.5);
  EXPECT_EQ(solve_points({coordinates}, {.target = first.cost}).cost, first.cost);
  const Result close = solve_points({coordinates}, {.gap = 0.2}, {.open = true});
  EXPECT_EQ(close.ending, Ending::gap);
  EXPECT_LE(close.cost->as<double>() - close.bound->as<double>(), 0.2 * close.cost->as<double>());
}

TEST(Calls, StopWhenAsked) {
  const std::vector<double> coordinates = square_of(1000, 1);
  const std::stop_source stop;
  std::optional<Amount> heard;
  const auto hear = [&](const Progress& now) {
    heard = now.cost;
    stop.request_stop();
  };
  const Result result = solve_points({coordinates}, {.stop_token = stop.get_token(), .on_solution = hear});
  EXPECT_EQ(result.ending, Ending::interrupted);
  EXPECT_EQ(result.cost, heard.value());

  const Result abandoned = solve_matrix(std::vector(500 * 500, 0.5), {.stop_token = stop.get_token()});
  EXPECT_EQ(abandoned.status, Status::unknown);
  EXPECT_EQ(abandoned.ending, Ending::interrupted);

  std::vector<std::int64_t> initial(500);
  std::iota(initial.begin(), initial.end(), 0);
  EXPECT_EQ(
      solve_matrix(std::vector(500 * 500, 0.5), {.stop_token = stop.get_token(), .initial = initial}).cost,
      250);
  EXPECT_EQ(solve_points({coordinates}, {.time_limit = 0.01}).ending, Ending::time_limit);
}

TEST(Calls, PassACheckpointForEachRowOfAWholeMatrix) {
  int passed = 0;
  tour::Route::from_matrix(400, std::vector<tour::Length>(400UL * 400), {}, {}, [&] { ++passed; });
  EXPECT_GE(passed, 400);
}

/// Has little use for memory, and tells how much its plan is given.
struct Frugal {
  using Cost = std::int64_t;
  using Solution = std::string;

  static std::optional<Cost> evaluate(const Solution& /*solution*/) { return 0; }
  static std::optional<std::size_t> ample_bytes() { return 1000; }
  static Values values(const Solution& solution) { return solution; }
  static Solution read_solution(Input& /*input*/) { return {}; }
  void plan(Plan<Cost, Solution>& plan) const { *given = plan.memory_bytes(); }

  std::size_t* given;
};

TEST(Calls, HonourAMemoryLimitThatEqualsTheDefault) {
  std::size_t given = 0;
  const auto build = [&](const Checkpoint& /*checkpoint*/) { return erase(Frugal{&given}); };
  call("frugal", build, {});
  EXPECT_THAT(given, testing::AllOf(testing::Gt(0U), testing::Le(1000U)));
  call("frugal", build, {.memory_limit = default_memory_limit()});
  EXPECT_GE(given, default_memory_limit() / 2);
}

TEST(Calls, EndOnTimeWhileASetUpIsStuck) {
  std::promise<Ending> heard;
  std::future<Ending> ending = heard.get_future();
  const auto stuck = [&](const Checkpoint& checkpoint) {
    ending.wait();
    checkpoint();
    return std::unique_ptr<AnyProblem>();
  };
  const auto hear = [&](const Result& result) { heard.set_value(result.ending); };
  EXPECT_EQ(call("stuck", stuck, {.time_limit = 0.001, .on_end = hear}).ending, Ending::time_limit);
  EXPECT_EQ(ending.get(), Ending::time_limit);
}

TEST(Calls, PassOnWhatACallbackThrows) {
  const auto fail = [](const Progress& /*now*/) { throw std::range_error("mine"); };
  EXPECT_THROW(solve_points({square_of(50, 1)}, {.threads = 2, .on_bound = fail}), std::range_error);
  EXPECT_THROW(solve_points({square_of(5, 1)}, {.on_end = fail}), std::range_error);
}

TEST(Calls, DoNotInterfere) {
  const auto run = [](std::uint64_t seed) {
    return solve_points({square_of(150, seed)}, {.work_limit = 30'000'000, .seed = seed}).solution;
  };
  std::vector<std::future<Cities>> together(4);
  for (std::uint64_t seed = 0; seed < 4; ++seed) together[seed] = std::async(std::launch::async, run, seed);
  for (std::uint64_t seed = 0; seed < 4; ++seed) EXPECT_EQ(together[seed].get(), run(seed));
}

TEST(Calls, NameTheirFaults) {
  const std::vector<double> four = square_of(4, 1);
  EXPECT_THAT(
      [] {
        solve_matrix(std::vector{0.0, 1.0, std::nan(""), 0.0});
      },
      ThrowsMessage<InputError>(HasSubstr("matrix[1][0] is NaN")));
  EXPECT_THAT([&] { solve_matrix(four); }, ThrowsMessage<InputError>(HasSubstr("square")));
  EXPECT_THAT(
      [] {
        solve_points({std::vector{0.0, 0.0, 120.0, 30.0}, 2, Distance::haversine});
      },
      ThrowsMessage<InputError>(HasSubstr("points[1] has the latitude 120")));
  EXPECT_THAT(
      [] {
        solve_points({std::vector{-1e308, 0.0, 1e308, 0.0}});
      },
      ThrowsMessage<InputError>(HasSubstr("overflows")));
  EXPECT_THAT([&] { solve_points({four}, {}, {.start = 4}); },
              ThrowsMessage<UsageError>(HasSubstr("start: there is no city 4")));
  EXPECT_THAT(
      [&] {
        solve_points({four}, {.initial = Cities{0, 1, 2, 3}}, {.forbidden = {{3, 0}}});
      },
      ThrowsMessage<UsageError>(HasSubstr("forbidden leg")));
  EXPECT_THAT(
      [&] {
        solve_points({four}, {.initial = Cities{0, 1, 2, 3}}, {.end = 0});
      },
      ThrowsMessage<UsageError>(HasSubstr("ends at city 3, not 0")));
  EXPECT_THAT(
      [] {
        solve_clauses({.soft = {{1}, {2, 0}}});
      },
      ThrowsMessage<InputError>(HasSubstr("soft[1][1] is 0")));
}

TEST(Clauses, GiveLiteralsAndTheFalsifiedClauses) {
  const Result result = solve_clauses(
      {.hard = {{1, 3}}, .soft = {{2, -2}, {-1}, {-3}, {}}, .weights = {9, 5, 3, 1}, .variables = 4});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.cost, 4);
  EXPECT_THAT(result.solution, ElementsAre(-1, -2, 3, -4));
  EXPECT_THAT(result.falsified, ElementsAre(2, 3));
  EXPECT_EQ(solve_clauses({.hard = {{1}, {-1}}}).status, Status::infeasible);
}

TEST(Matrix, LegsHaveADirectionWhereverTheWeightsDiffer) {
  for (const auto& [there, back] : {std::pair(1e30, 2e30), {1e3, 2e3}, {30.0, 30 + 1e-10}}) {
    const double nan = std::nan("");
    const std::vector<double> weights = {nan, 1.5, 9,   9,     1.5, nan, 1.5,  9,
                                         9,   1.5, nan, there, 9,   9,   back, nan};
    const Result result = solve_matrix(weights, {}, {.open = true, .start = 3, .forbidden = {{1, 0}}});
    EXPECT_THAT(result.solution, ElementsAre(3, 0, 1, 2)) << there;
  }
}

TEST(Points, TheGapDoesNotDependOnTheUnit) {
  Random random(1);
  std::vector<double> coordinates(600);
  for (double& coordinate : coordinates) coordinate = random.fraction() * 1e-4;
  const Result result = solve_points({coordinates}, {.gap = 0.05});
  EXPECT_GE(result.bound->as<double>(), 0.95 * result.cost->as<double>());
}

}  // namespace
}  // namespace cabs::api
