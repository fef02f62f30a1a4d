#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>

#include "cabs/problems/tsplib/generators.hpp"
#include "cabs/problems/tsplib/reader.hpp"
#include "cabs/problems/tsplib/tour_file.hpp"
#include "cabs/solver/search/settings.hpp"

namespace cabs::tsplib {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using tour::Instance;

const std::string plane = "TYPE: TSP\nEDGE_WEIGHT_TYPE: EUC_2D\n";
const std::string rectangle = "NODE_COORD_SECTION\n1 0 0\n2 3 0\n3 3 4\n4 0 4\n";

Instance instance_of(const std::string& text) {
  Input input = Input::from_text(text);
  return read(input);
}

tour::Tour tour_of(const Instance& instance, const std::string& text) {
  Input input = Input::from_text(text);
  return read_tour(instance, input);
}

std::string matrix_text(int size, const std::string& layout, const std::string& weights) {
  return fmt::format(
      "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {}\nEDGE_WEIGHT_SECTION\n{}\n", size,
      layout, weights);
}

TEST(Reader, TakesCoordinatesAsPeopleWriteThem) {
  const std::string typed_header =
      "\xEF\xBB\xBFtype\t:\ttsp (by hand)\r\nedge_weight_type=euc_2d\r\nnode_coord_section:\r\n\r\n";
  const std::vector<std::string> texts{
      plane + rectangle,
      rectangle + plane + "DIMENSION 4\n",
      plane + rectangle + "-1\n  EOF\nanything",
      "12 stops\nfor Monday\nCOMMENT: DIMENSION was 9\nBEST: 14\n" + plane + rectangle,
      typed_header + "0003 +3.0 4e0 # corner\r\n# a remark\r\n1 -0 .0\r\n4 0 4\r\n2 3 0",
      plane + rectangle + "DISPLAY_DATA_SECTION\n1 9 9\n2 8 8\n3 7 7\n4 6 6\nEOF\n"};
  for (const std::string& text : texts) {
    const Instance instance = instance_of(text);
    EXPECT_FALSE(instance.directed());
    EXPECT_EQ(instance.evaluate(tour_of(instance, "1 2 3 4")), 14) << text;
    EXPECT_EQ(instance.evaluate(tour_of(instance, "1 3 2 4")), 18) << text;
  }
}

TEST(Reader, TakesEveryLayout) {
  const std::map<std::string, std::string> layouts{{"FULL_MATRIX", "inf 1 2 3 1\n- 4 5 2 4 1e30 6\n3 5 6 0"},
                                                   {"UPPER_ROW", "1 2 3 4 5 6 EOF"},
                                                   {"LOWER_COL", "1.0 2e0 3 4 5 6"},
                                                   {"LOWER_ROW", "1 2 4 3 5 6"},
                                                   {"UPPER_COL", "1\n2\n4\n3\n5\n6"},
                                                   {"UPPER_DIAG_ROW", "9 1 2 3 9 4 5 9 6 9"},
                                                   {"LOWER_DIAG_COL", "x 1 2 3 x 4 5 x 6 x"},
                                                   {"LOWER_DIAG_ROW", "9 1 9 2 4 9 3 5 6 9"},
                                                   {"UPPER_DIAG_COL", "x 1 x 2 4 x 3 5 6 x"}};
  for (const auto& [layout, weights] : layouts) {
    const std::string text = matrix_text(4, layout, weights);
    for (const Instance& instance : {instance_of(text), instance_of(text.substr(text.find('\n')))}) {
      EXPECT_FALSE(instance.directed());
      EXPECT_THAT(instance.row(1), ElementsAre(1, 0, 4, 5)) << layout;
      EXPECT_THAT(instance.row(3), ElementsAre(3, 5, 6, 0)) << layout;
    }
  }
}

TEST(Reader, KeepsLargeWeightsExact) {
  EXPECT_EQ(instance_of(matrix_text(2, "UPPER_ROW", "9007199254740993.0")).distance(0, 1), 9007199254740993);
}

TEST(Reader, TakesWeightsAsNumPyWritesThem) {
  const Instance instance =
      instance_of(matrix_text(3, "FULL_MATRIX", "nan 1.200e+03 inf\n+INF 0 -2.0\n7 Infinity x"));
  EXPECT_EQ(instance.evaluate({0, 1, 2}), 1205);
  for (const tour::City city : {0, 1, 2}) EXPECT_TRUE(instance.is_forbidden(city, (city + 2) % 3));
  for (const auto* word : {"infi", "-inf", "1e999"}) {
    EXPECT_THAT([&] { instance_of(matrix_text(2, "UPPER_ROW", word)); },
                ThrowsMessage<InputError>(HasSubstr("not a number")));
  }
}

TEST(Reader, TakesTheDirectionFromTheWeightsAndTheFixedEdges) {
  const std::string symmetric = matrix_text(3, "UPPER_ROW", "1 2 3");
  EXPECT_TRUE(instance_of("TYPE: TSP\n" + matrix_text(2, "FULL_MATRIX", "0 1 2 0")).directed());
  EXPECT_FALSE(instance_of("TYPE: ATSP\n" + symmetric).directed());
  const Instance fixed = instance_of("TYPE: ATSP\n" + symmetric + "FIXED_EDGES_SECTION\n2 1\n-1\n");
  EXPECT_EQ(fixed.evaluate({1, 0, 2}), 6);
  EXPECT_EQ(fixed.evaluate({0, 1, 2}), std::nullopt);
}

TEST(Reader, NamesTheLineAndTheCause) {
  const std::map<std::string, std::string> messages{
      {"TYPE: CVRP\n", "text:1: TYPE"},
      {"DIMENSION: 0\n", "text:1: DIMENSION"},
      {"DIMENSION: 3\nDIMENSION: 4\n", "text:2: DIMENSION contradicts line 1"},
      {"DIMENSION: 4\n1 0 0\n", "outside a section"},
      {"EDGE_WEIGHT_TYPE: XRAY1\n" + rectangle, "text:1: EDGE_WEIGHT_TYPE"},
      {"EDGE_WEIGHT_TYPE: EUC_3D\n" + rectangle, "text:3: EUC_3D needs 3 coordinates"},
      {"EDGE_WEIGHT_TYPE: EXPLICIT\n" + rectangle, "needs an EDGE_WEIGHT_SECTION"},
      {rectangle, "no EDGE_WEIGHT_TYPE"},
      {plane, "needs cities"},
      {plane + rectangle + rectangle, "text:8: NODE_COORD_SECTION comes twice"},
      {plane + rectangle + "DIMENSION: 5\n", "text:7: DIMENSION is 5, but there are 4"},
      {plane + rectangle + "2 1 1\n", "text:8: city 2 is already on line 5"},
      {plane + rectangle + "5 nan 1\n", "text:8: the coordinate"},
      {plane + rectangle + "5 1,5 1\n", "text:8: the coordinate"},
      {plane + rectangle + "5 1\n", "text:8: a city needs"},
      {plane + rectangle + "5 1 1 1\n", "text:8: this city has 3"},
      {plane + rectangle + "5 1e300 1\n", "overflow"},
      {plane + rectangle + "DEMAND_SECTION\n", "DEMAND_SECTION"},
      {plane + rectangle + "FIXED_EDGES_SECTION\n1 7\n", "text:9: a fixed edge has the unknown city 7"},
      {plane + rectangle + "FIXED_EDGES_SECTION\n1\n-1\n", "text:9: a fixed edge lacks"},
      {"FIXED_EDGES: 1 3 -1\n" + plane + rectangle, "text:1: fixed edges need the heading"},
      {"Fixed edges\n1 3\n" + plane + rectangle, "text:1: fixed edges need the heading"},
      {matrix_text(3, "UPPER_ROW", "1 2"), "text:5: UPPER_ROW needs 3 weights for 3 cities, but there are 2"},
      {matrix_text(3, "UPPER_ROW", "1 2 3 4"), "there are 4"},
      {matrix_text(3, "UPPER_ROW", "1\n2,5\n3"), "text:6: the weight"},
      {matrix_text(3, "UPPER_ROW", "1 -inf 3"), "text:5: the weight"},
      {matrix_text(3, "UPPER_ROW", "1 nan 3"), "text:5: the weight"},
      {matrix_text(3, "UPPER_ROW", "1 2 9000000000000000000"), "overflow"},
      {matrix_text(3, "UPPER_ROW", "1 2 -9223372036854775808"), "overflow"},
      {matrix_text(3, "FUNCTION", "1 2 3"), "text:3: EDGE_WEIGHT_FORMAT"},
      {matrix_text(400'000'000, "FULL_MATRIX", "0 1"), "there are 2"}};
  for (const auto& entry : messages) {
    EXPECT_THAT([&] { instance_of(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
  }
}

TEST(Reader, RecognisesItsFormatByContent) {
  const auto recognised = [](const std::string& text) {
    Input input = Input::from_text(text);
    return recognises(input);
  };
  EXPECT_TRUE(recognised("cities of the north\r dimension : 4"));
  EXPECT_TRUE(recognised(rectangle));
  EXPECT_FALSE(recognised("c TYPE: TSP\nc DIMENSION: 4\ncoord_section\np cnf 1 1\n1 0\n"));
  EXPECT_FALSE(recognised(""));
}

TEST(TourFile, ReadsWhatItAndTheProgramWrite) {
  const Instance instance = instance_of(plane + "NODE_COORD_SECTION\n30 0 0\n0 3 0\n7 3 4\n5 0 4\n");
  const tour::Tour tour = tour_of(instance, "7 5\n30 0 7");
  EXPECT_THAT(labels_of(instance, tour), ElementsAre(7, 5, 30, 0));
  for (const std::string& text : {tour_text("", std::vector<std::int64_t>{0, 7, 5, 30}, 14),
                                  std::string("o 14\nc LB 9\ns SATISFIABLE\nv 0 7\nv 5 30\n")}) {
    EXPECT_THAT(labels_of(instance, tour_of(instance, text)), ElementsAre(0, 7, 5, 30));
  }
  EXPECT_THAT([&] { tour_of(instance, "0\n8"); },
              ThrowsMessage<InputError>(HasSubstr("text:2: the instance has no")));
  EXPECT_THAT([&] { tour_of(instance, "s UNKNOWN"); }, ThrowsMessage<InputError>(HasSubstr("no tour")));
  EXPECT_THAT([&] { tour_of(instance, rectangle); }, ThrowsMessage<InputError>(HasSubstr("expected a tour")));
}

std::string generated(const Generator& generator, std::uint64_t seed, Generator::Arguments arguments = {}) {
  for (const auto& parameter : generator.parameters) arguments.emplace(parameter.name, parameter.standard);
  Random random(seed);
  std::ostringstream out;
  generator.write(arguments, random, out);
  return out.str();
}

TEST(Generators, WriteSeededInstances) {
  for (const Generator& generator : generators()) {
    const Instance instance = instance_of(generated(generator, 1));
    EXPECT_EQ(instance.size(), 100);
    EXPECT_EQ(instance.directed(), generator.name == "asymmetric");
    EXPECT_EQ(instance_of(generated(generator, 1, {{"cities", 1}})).size(), 1);
    EXPECT_EQ(generated(generator, 1), generated(generator, 1));
    EXPECT_NE(generated(generator, 1), generated(generator, 2));
  }
  // SplitMix64 from the seed 1 starts at 0.566561... and 0.745781... of its range.
  EXPECT_THAT(generated(generators().front(), 1), HasSubstr("\n1 566561 745781\n"));
  EXPECT_THROW(generated(generators().back(), 1, {{"min-weight", 2}, {"max-weight", 1}}), UsageError);
}

class Published : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(shared / "instances")) GTEST_SKIP() << "no public instances";
  }

  static Instance open(const std::filesystem::path& path) {
    Input input = Input::open(path);
    EXPECT_TRUE(recognises(input)) << path;
    return read(input);
  }

  const std::filesystem::path shared = CABS_SHARED_DIR;
};

TEST_F(Published, OptimalToursHaveTheirLengths) {
  int tours = 0;
  for (const char* suite : {"tsp-all.tsv", "atsp.tsv"}) {
    std::ifstream table(shared / "suites" / suite);
    for (std::string file, best, proven; table >> file >> best >> proven;) {
      if (file == "file") continue;
      std::filesystem::path path = shared / "instances" / file;
      const Instance instance = open(path);
      if (!std::filesystem::exists(path.replace_extension(".opt.tour"))) continue;
      Input input = Input::open(path);
      EXPECT_EQ(instance.evaluate(read_tour(instance, input)), std::stoll(best)) << file;
      ++tours;
    }
  }
  EXPECT_EQ(tours, 33);
}

TEST_F(Published, CanonicalToursHaveTheirLengths) {
  for (const auto& [name, length] :
       {std::pair("pcb442.tsp", 221440), {"gr666.tsp", 423710}, {"att532.tsp", 309636}}) {
    const Instance instance = open(shared / "instances" / "tsplib" / name);
    std::vector<int> labels(instance.size());
    std::iota(labels.begin(), labels.end(), 1);
    EXPECT_EQ(instance.evaluate(tour_of(instance, fmt::format("{}", fmt::join(labels, " ")))), length);
  }
}

}  // namespace
}  // namespace cabs::tsplib
