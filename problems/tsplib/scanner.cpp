#include "cabs/problems/tsplib/scanner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cabs/solver/io/words.hpp"

namespace cabs::tsplib {
namespace {

constexpr char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }
constexpr bool is_in_name(char c) { return is_letter(c) || c == '_' || (c >= '0' && c <= '9'); }

std::string in_upper_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), upper);
  return result;
}

/// Other text, such as `nan`, is data, so that its section says what is wrong with it.
bool ends_section(std::string_view text) {
  const std::optional<Keyword> keyword = Keyword::of(text);
  return keyword &&
         (keyword->has_colon || keyword->opens_section() || keyword->is_setting() || keyword->name == "EOF");
}

}  // namespace

std::optional<Keyword> Keyword::of(std::string_view line) {
  if (line.empty() || !is_letter(line.front())) return std::nullopt;
  const auto* const end = std::ranges::find_if_not(line, is_in_name);
  Keyword keyword{in_upper_case({line.begin(), end}), trim({end, line.end()})};
  keyword.has_colon = keyword.rest.starts_with(':') || keyword.rest.starts_with('=');
  if (keyword.has_colon) keyword.rest = trim(keyword.rest.substr(1));
  return keyword;
}

bool Keyword::is_setting() const {
  return name == "TYPE" || name == "DIMENSION" || name == "EDGE_WEIGHT_TYPE" || name == "EDGE_WEIGHT_FORMAT";
}

std::string Keyword::value() const {
  std::string_view text = rest;
  return in_upper_case(take_word(text));
}

std::optional<std::int64_t> as_whole(double value, std::string_view word) {
  if (!std::isfinite(value) || value != std::trunc(value)) return std::nullopt;
  if (std::abs(value) < 0x1p53) return static_cast<std::int64_t>(value);
  // Only a long double holds all 64 bits, and it is several times slower to read.
  const auto precise = parse_number<long double>(word);
  if (!precise || *precise != std::trunc(*precise) || std::abs(*precise) >= 0x1p63L) return std::nullopt;
  return static_cast<std::int64_t>(*precise);
}

std::optional<std::int64_t> parse_whole(std::string_view word) {
  if (const auto whole = parse_number<std::int64_t>(word)) return whole;
  const auto real = parse_number<double>(word);
  return real ? as_whole(*real, word) : std::nullopt;
}

bool is_infinity(std::string_view word) {
  constexpr std::string_view name = "INFINITY";
  if (word.starts_with('+')) word.remove_prefix(1);
  return std::ranges::equal(word, word.size() == 3 ? name.substr(0, 3) : name, {}, upper);
}

std::string_view Scanner::line() {
  std::string_view text = trim(std::exchange(unread_, {}));
  while (text.empty() || text.front() == '#') {
    const auto next = input_.next_line();
    if (!next) return {};
    text = trim(*next);
  }
  return text;
}

std::string_view Scanner::row() {
  const std::string_view text = line();
  if (!ends_section(text)) return text;
  put_back(text);
  return {};
}

std::string_view Scanner::word() {
  const std::string_view before = unread_;
  const std::string_view first = take_word(unread_);
  if (!first.empty() && !is_letter(first.front()) && first.front() != '#') return first;
  if (is_infinity(first)) return first;
  put_back(before);
  const std::string_view text = row();
  if (text.empty()) return {};
  put_back(text);
  return take_word(unread_);
}

}  // namespace cabs::tsplib
