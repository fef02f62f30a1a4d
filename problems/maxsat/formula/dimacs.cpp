#include "cabs/problems/maxsat/formula/dimacs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/predicate.hpp>
#include <cstring>
#include <filesystem>
#include <limits>
#include <utility>

#include "cabs/solver/io/words.hpp"

namespace cabs::maxsat {
namespace {

using boost::algorithm::iequals;

constexpr Weight heaviest_soft = std::numeric_limits<std::int64_t>::max();

/// Words between two checks of the memory and of the caller's wish to stop. One line may hold the whole file.
constexpr std::uint32_t checking_period = 1U << 12U;

bool starts_comment(char c) { return c == 'c' || c == 'C' || c == '#'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_header(std::string_view line) {
  if (!iequals(take_word(line), "p")) return false;
  const std::string_view kind = take_word(line);
  return iequals(kind, "cnf") || iequals(kind, "wcnf");
}

bool looks_like_clause(std::string_view line) {
  // The closing 0 of a very long clause may lie beyond what `Input::peek` shows.
  constexpr std::size_t very_long = std::size_t{1} << 16U;
  return line.find_first_not_of("0123456789+-.hH \t") == std::string_view::npos &&
         (line.size() >= very_long || line.find(" 0") != std::string_view::npos ||
          line.find("\t0") != std::string_view::npos);
}

bool named_like_formula(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  return boost::algorithm::icontains(name, ".cnf") || boost::algorithm::icontains(name, ".wcnf");
}

/// The value of up to eight digits at `at`, which moves past them. All eight bytes are read as one word,
/// since a loop would mispredict the end of most numbers (Lemire, "Number parsing at a gigabyte per second",
/// 2021).
std::uint64_t take_first_digits(const char*& at) {
  if constexpr (std::endian::native != std::endian::little) return 0;
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  std::uint64_t word = 0;
  static_assert(sizeof word <= Input::padding);
  std::memcpy(&word, at, sizeof word);
  word ^= '0' * each_byte;
  const int digits = std::countr_zero((word | (word + (0x80 - 10) * each_byte)) & 0x80 * each_byte) / 8;
  if (digits == 0) return 0;
  at += digits;
  word <<= 64 - 8 * digits;
  word = (10 * word + (word >> 8U)) & 0x00FF00FF00FF00FF;
  word = (100 * word + (word >> 16U)) & 0x0000FFFF0000FFFF;
  return (10'000 * word + (word >> 32U)) & 0xFFFFFFFF;
}

/// Takes a number of up to 18 digits off the front of `text`, the rest of a line, which starts with no blank.
/// Nearly every word of a file is one.
bool take_short_number(std::string_view& text, std::int64_t& number) {
  constexpr std::ptrdiff_t most_digits = 18;
  const bool negative = text.front() == '-';
  const char* const digits = text.data() + std::ptrdiff_t{negative};
  const char* const end = text.data() + text.size();
  const char* at = digits;
  std::uint64_t value = take_first_digits(at);
  for (; is_digit(*at); ++at) value = 10 * value + (*at - '0');
  if (at == digits || at - digits > most_digits || !is_blank(*at)) return false;
  number = static_cast<std::int64_t>(value) * (1 - 2 * std::int64_t{negative});
  text = {std::min(at + 1, end), end};
  return true;
}

class Reader {
 public:
  explicit Reader(Input& input) : input_(input) {}

  Formula read() {
    while (const auto line = input_.next_line()) {
      read_line(trim(*line));
      // After the declared clauses, a 0 that ends its line is stray, and not the weight of a next clause.
      if (weight_ == 0 && literals_.empty() && has_declared_clauses()) inside_clause_ = false;
    }
    check_complete();
    check_memory();
    return {std::move(list_), variables_};
  }

 private:
  void read_line(std::string_view line) {
    if (line.empty()) return;
    // SATLIB's files end in a line with a percent sign, and then one with a 0 that is no clause.
    const bool after_percent = std::exchange(after_percent_, line == "%");
    if (line == "0" && !inside_clause_ && after_percent) return;
    for (;;) {
      while (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
      if (line.empty()) return;
      if (++words_ % checking_period == 0) check_limits();
      if (std::int64_t number = 0; take_short_number(line, number)) {
        take_number(number);
      } else if (line.starts_with("h ") && expects_weight()) {
        open_clause(hard);
        line.remove_prefix(2);
      } else if (starts_comment(line.front()) || line.front() == '%') {
        return;
      } else if (is_header(line)) {
        return read_header(line);
      } else {
        take_other(take_word(line));
      }
    }
  }

  void read_header(std::string_view line) {
    if (declared_clauses_) input_.fail("a second header");
    if (count_ > 0 || inside_clause_) input_.fail("the header must come before the clauses");
    take_word(line);
    weighted_ = iequals(take_word(line), "wcnf");
    const std::uint64_t variables = header_number(take_word(line), "the number of variables");
    check_variable(variables);
    variables_ = variables;
    declared_clauses_ = header_number(take_word(line), "the number of clauses");
    std::string_view word = take_word(line);
    if (weighted_ && !word.empty() && !starts_comment(word.front())) {
      top_ = header_number(word, "the weight of hard clauses");
      word = take_word(line);
    }
    if (!word.empty() && !starts_comment(word.front())) {
      input_.fail(fmt::format("unexpected {} at the end of the header", quote(word)));
    }
  }

  std::uint64_t header_number(std::string_view word, std::string_view meaning) const {
    if (word.empty()) input_.fail(fmt::format("the header lacks {}", meaning));
    const auto number = parse_number<std::uint64_t>(word);
    if (!number) input_.fail(fmt::format("expected {} in the header, found {}", meaning, quote(word)));
    return *number;
  }

  bool expects_weight() const { return weighted_ && !inside_clause_; }

  void take_number(std::int64_t number) {
    if (!expects_weight()) return take_literal(number);
    if (number < 0) refuse_weight(std::to_string(number));
    take_weight(number);
  }

  void take_other(std::string_view word) {
    if (!expects_weight()) {
      const auto number = parse_number<std::int64_t>(word);
      if (!number) input_.fail(fmt::format("expected a literal or the closing 0, found {}", quote(word)));
      take_literal(*number);
    } else if (iequals(word, "h")) {
      open_clause(hard);
    } else {
      const auto weight = parse_number<Weight>(word);
      if (!weight) refuse_weight(word);
      take_weight(*weight);
    }
  }

  [[noreturn]] void refuse_weight(std::string_view word) const {
    input_.fail(fmt::format("expected 'h' or a whole weight from 0 to 2^63 - 1, found {}{}", quote(word),
                            declared_clauses_ ? "" : " (clauses without weights need a 'p cnf' header)"));
  }

  void take_weight(Weight weight) {
    if (top_ && weight >= *top_) return open_clause(hard);
    if (weight > heaviest_soft) refuse_weight(std::to_string(weight));
    soft_total_ = saturated_sum(soft_total_, weight);
    if (soft_total_ == hard) input_.fail("the soft weights sum to 2^64 - 1 or more");
    open_clause(weight);
  }

  void open_clause(Weight weight) {
    weight_ = weight;
    inside_clause_ = true;
    clause_line_ = input_.line_number();
  }

  void take_literal(std::int64_t number) {
    if (number == 0) return close_clause();
    if (!inside_clause_) open_clause(1);
    const auto bits = static_cast<std::uint64_t>(number);
    const std::uint64_t name = number < 0 ? -bits : bits;
    check_variable(name);
    variables_ = std::max<std::uint32_t>(variables_, name);
    literals_.push_back(literal_of(name - 1, number > 0));
  }

  void check_variable(std::uint64_t name) const {
    if (name <= Formula::most_variables) return;
    input_.fail(fmt::format("{} variables are more than the limit of {}", name, Formula::most_variables));
  }

  bool has_declared_clauses() const { return declared_clauses_ && count_ >= *declared_clauses_; }

  void close_clause() {
    if (!inside_clause_ && has_declared_clauses()) return;  // a stray 0 after the last clause
    if (list_.clauses() + list_.total_length() + literals_.size() >= Formula::most_items) {
      input_.fail(fmt::format("more clauses and literals than the limit of {}", Formula::most_items));
    }
    list_.add(literals_, weight_);
    literals_.clear();
    inside_clause_ = false;
    ++count_;
  }

  void check_limits() const {
    check_memory();
    if (input_.checkpoint()) input_.checkpoint()();
  }

  void check_memory() const {
    input_.require_memory(Formula::bytes_to_build(list_, variables_) +
                          3 * sizeof(Literal) * literals_.size());
  }

  void check_complete() const {
    if (inside_clause_) {
      input_.fail_at(clause_line_, "the file ends inside this clause: it is cut off, or lacks the closing 0");
    }
    if (declared_clauses_ && !has_declared_clauses()) {
      input_.fail(fmt::format("the header declares {} clauses, but the file has {}: it may be cut off",
                              *declared_clauses_, count_));
    }
  }

  Input& input_;
  ClauseList list_;
  std::uint32_t variables_ = 0;
  std::uint64_t count_ = 0;
  std::uint32_t words_ = 0;
  Weight soft_total_ = 0;

  bool weighted_ = true;
  std::optional<std::uint64_t> declared_clauses_;
  std::optional<Weight> top_;

  bool after_percent_ = false;
  bool inside_clause_ = false;
  std::uint64_t clause_line_ = 0;
  Weight weight_ = 1;
  std::vector<Literal> literals_;
};

}  // namespace

bool recognises(Input& input) {
  if (named_like_formula(input.name())) return true;
  bool commented = false;
  bool prose = false;
  for (std::string_view text = input.peek(); !text.empty();) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = trim(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
    if (line.empty()) continue;
    if (is_header(line) || (!prose && looks_like_clause(line))) return true;
    prose |= !starts_comment(line.front());
    commented |= take_word(line) == "c";
  }
  return commented && !prose;
}

Formula read_formula(Input& input) { return Reader(input).read(); }

}  // namespace cabs::maxsat
