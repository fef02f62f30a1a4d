#include "cabs/problems/tsplib/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <set>
#include <utility>

#include "cabs/problems/tsplib/scanner.hpp"
#include "cabs/solver/io/words.hpp"

namespace cabs::tsplib {
namespace {

using tour::most_cities;

/// More than the diagonal of any matrix that fits in memory.
constexpr std::size_t most_odd_words = std::size_t{1} << 18U;

/// The most that a city, or another entry of a list, takes until the instance is made.
constexpr std::size_t entry_bytes = 200;

/// The weights' room grows by this factor towards a matrix of the declared size. So the last copy is small.
constexpr std::size_t growth = 4;

/// A whole matrix may stand on one line, so reading it passes a checkpoint after so many weights.
constexpr std::size_t weights_between_checkpoints = std::size_t{1} << 16U;

class DocumentReader {
 public:
  DocumentReader(Input& input, const std::vector<std::string>& types)
      : input_(input), scanner_(input), types_(types) {}

  Document read(const std::function<void(const Document&)>& check_header) && {
    for (std::string_view line = scanner_.line(); !line.empty(); line = scanner_.line()) {
      const std::optional<Keyword> keyword = Keyword::of(line);
      if (keyword && keyword->name == "EOF") break;
      if (keyword && keyword->opens_section()) {
        if (check_header) check_header(document_);
        read_section(*keyword);
      } else if (keyword) {
        read_setting(*keyword);
      } else if (!sections_.empty() || document_.dimension.line != 0) {
        input_.fail(fmt::format("{} stands outside a section such as NODE_COORD_SECTION", quote(line)));
      }
    }
    input_.finish();
    return std::move(document_);
  }

 private:
  /// Titles, comments and keywords for other programs have no effect.
  void read_setting(const Keyword& keyword) {
    if (keyword.name.starts_with("FIXED_EDGE") ||
        (keyword.name == "FIXED" && keyword.value().starts_with("EDGE"))) {
      input_.fail("fixed edges need the heading FIXED_EDGES_SECTION");
    }
    if (keyword.name == "NAME") document_.name = keyword.rest;
    if (keyword.name == "EDGE_WEIGHT_TYPE") set(document_.weight_type, keyword.value(), keyword);
    if (keyword.name == "EDGE_WEIGHT_FORMAT") set(document_.weight_format, keyword.value(), keyword);
    if (keyword.name == "TYPE") {
      if (std::ranges::find(types_, keyword.value()) == types_.end()) {
        input_.fail(fmt::format("TYPE {} is not supported, only {}", quote(keyword.value()),
                                fmt::join(types_, " and ")));
      }
      set(document_.type, keyword.value(), keyword);
    }
    if (keyword.name == "DIMENSION") {
      const auto count = parse_whole(keyword.value());
      if (!count || *count < 1 || *count > most_cities) {
        input_.fail(
            fmt::format("DIMENSION {} is no whole number from 1 to {}", quote(keyword.rest), most_cities));
      }
      set(document_.dimension, static_cast<tour::City>(*count), keyword);
    }
  }

  template <class T>
  void set(Located<T>& setting, T value, const Keyword& keyword) {
    if (setting.line != 0 && setting.value != value) {
      input_.fail(fmt::format("{} contradicts line {}", keyword.name, setting.line));
    }
    setting = {std::move(value), input_.line_number()};
  }

  void read_section(const Keyword& keyword) {
    if (!sections_.insert(keyword.name).second) input_.fail(keyword.name + " comes twice");
    scanner_.put_back(keyword.rest);
    if (keyword.name == "NODE_COORD_SECTION") {
      require_for_dimension(entry_bytes * document_.dimension.value);
      for (auto row = scanner_.row(); !row.empty() && row != "-1"; row = scanner_.row()) read_city(row);
    } else if (keyword.name == "EDGE_WEIGHT_SECTION") {
      read_weights();
    } else if (keyword.name == "FIXED_EDGES_SECTION") {
      read_fixed_edges();
    } else if (keyword.name == "DISPLAY_DATA_SECTION") {
      for (auto row = scanner_.row(); !row.empty(); row = scanner_.row()) read_display(row);
    } else {
      input_.fail(fmt::format("the section {} is not supported", quote(keyword.name)));
    }
  }

  void require_for_dimension(std::size_t bytes) const {
    input_.require_memory(bytes, fmt::format("an instance of DIMENSION {}", document_.dimension.value));
  }

  void count_entry() {
    input_.require_memory(entry_bytes * ++entries_ + sizeof(tour::Length) * document_.weights.numbers.size());
  }

  /// The matrix with a row and a column for an open route's hub.
  std::size_t declared_weights() const {
    const std::size_t side = document_.dimension.value + 1;
    return side * side;
  }

  void make_room_for_weight() {
    std::vector<tour::Length>& numbers = document_.weights.numbers;
    if (numbers.size() < numbers.capacity()) return;
    std::size_t room = numbers.size() < declared_weights() ? declared_weights() : 2 * numbers.size();
    while (room / growth > numbers.size()) room /= growth;
    input_.require_memory(sizeof(tour::Length) * room);
    numbers.reserve(room);
  }

  std::int64_t label(std::string_view word) const {
    const auto number = parse_whole(word);
    if (!number || *number < 0) input_.fail(fmt::format("{} is not a city's number", quote(word)));
    return *number;
  }

  void read_city(std::string_view row) {
    count_entry();
    Coordinates& cities = document_.coordinates;
    cities.labels.push_back(label(take_word(row)));
    std::array<double, 3> position{};
    int count = 0;
    for (auto word = take_word(row); !word.empty() && word.front() != '#'; word = take_word(row), ++count) {
      const auto coordinate = parse_number<double>(word);
      if (!coordinate)
        input_.fail(fmt::format("the coordinate {} is not a number such as -12.5", quote(word)));
      if (count < 3) position[count] = *coordinate;
    }
    if (count < 2 || count > 3) {
      input_.fail(fmt::format("a city needs its number and 2 or 3 coordinates, but has {}", count));
    }
    if (cities.points.empty()) cities.dimensions = count;
    if (count != cities.dimensions) {
      input_.fail(
          fmt::format("this city has {} coordinates, and the first has {}", count, cities.dimensions));
    }
    if (std::ssize(cities.points) == most_cities)
      input_.fail(fmt::format("more than {} cities", most_cities));
    cities.points.push_back({position[0], position[1], position[2]});
    cities.lines.push_back(input_.line_number());
  }

  /// It is only for drawing, so a fault in it is no reason to refuse the file.
  void read_display(std::string_view row) {
    count_entry();
    take_word(row);
    const auto x = parse_number<double>(take_word(row));
    const auto y = parse_number<double>(take_word(row));
    if (x && y) document_.display.push_back({*x, *y});
  }

  void read_weights() {
    Weights& weights = document_.weights;
    weights.last_line = input_.line_number();
    require_for_dimension(sizeof(tour::Length) * declared_weights());
    for (auto word = scanner_.word(); !word.empty(); word = scanner_.word()) {
      weights.last_line = input_.line_number();
      const auto plain = parse_number<tour::Length>(word);
      const tour::Length weight = plain ? *plain : other_weight(word);
      make_room_for_weight();
      weights.numbers.push_back(weight);
      if (weights.numbers.size() % weights_between_checkpoints == 0 && input_.checkpoint())
        input_.checkpoint()();
    }
  }

  /// What to keep of the next weight where it is not plain digits. Marks it if it is real, or no number.
  tour::Length other_weight(std::string_view word) {
    Weights& weights = document_.weights;
    const std::size_t position = weights.numbers.size();
    const auto real =
        is_infinity(word) ? std::numeric_limits<double>::infinity() : parse_number<double>(word);
    if (!real) {
      if (weights.odd_words.size() == most_odd_words) return 0;
      count_entry();
      weights.odd_words[position] = {quote(word), weights.last_line};
      return 0;
    }
    if (const auto whole = as_whole(*real, word)) return *whole;
    while (weights.is_real.size() < position) weights.is_real.push_back(false);
    weights.is_real.push_back(true);
    return std::bit_cast<tour::Length>(*real);
  }

  void read_fixed_edges() {
    auto& ends = document_.fixed_ends;
    for (auto word = scanner_.word(); !word.empty() && word != "-1"; word = scanner_.word()) {
      count_entry();
      ends.push_back({label(word), input_.line_number()});
    }
    if (ends.size() % 2 != 0) input_.fail_at(ends.back().line, "a fixed edge lacks its second city");
  }

  Input& input_;
  Scanner scanner_;
  const std::vector<std::string>& types_;
  std::set<std::string> sections_;
  std::size_t entries_ = 0;
  Document document_;
};

}  // namespace

Document read_document(Input& input, const std::vector<std::string>& types,
                       const std::function<void(const Document&)>& check_header) {
  return DocumentReader(input, types).read(check_header);
}

}  // namespace cabs::tsplib
