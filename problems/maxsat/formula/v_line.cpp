#include "cabs/problems/maxsat/formula/v_line.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "cabs/solver/io/words.hpp"

namespace cabs::maxsat {
namespace {

constexpr char unset = '?';

struct ValueLine {
  std::uint64_t number;
  std::string words;
};

/// The lines of the last solution in the input, without their `v`, which may also be missing.
std::vector<ValueLine> value_lines(std::uint32_t variables, Input& input) {
  constexpr std::size_t longest_value = 32;
  constexpr std::size_t slack = 1U << 16U;
  std::vector<ValueLine> lines;
  std::size_t length = 0;
  bool superseded = false;
  while (const auto line = input.next_line()) {
    std::string_view rest = *line;
    const std::string_view word = take_word(rest);
    superseded |= word == "o";
    if (word.empty() || word.front() == 'c' || word == "o" || word == "s") continue;
    if (std::exchange(superseded, false)) lines.clear();
    length = (lines.empty() ? 0 : length) + trim(*line).size();
    if (length > slack + longest_value * variables) {
      input.fail(fmt::format("far more values than the {} variables", variables));
    }
    lines.push_back({input.line_number(), std::string(word == "v" || word == "V" ? rest : *line)});
  }
  if (lines.empty()) input.fail_at(0, "there is no 'v' line");
  return lines;
}

/// All words joined, if they hold nothing but 0 and 1.
std::optional<std::string> joined_bits(const std::vector<ValueLine>& lines) {
  std::string bits;
  for (const ValueLine& line : lines) {
    for (const char c : line.words) {
      if (c != '0' && c != '1' && !is_blank(c)) return std::nullopt;
      if (!is_blank(c)) bits += c;
    }
  }
  return bits;
}

std::string bits_of_literals(const std::vector<ValueLine>& lines, std::int64_t variables,
                             const Input& input) {
  std::string bits(variables, unset);
  for (const ValueLine& line : lines) {
    std::string_view rest = line.words;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const auto literal = parse_number<std::int64_t>(word);
      if (!literal || *literal < -variables || *literal > variables) {
        input.fail_at(line.number,
                      fmt::format("{} is no literal of the {} variables", quote(word), variables));
      }
      if (*literal == 0) continue;
      char& bit = bits[std::abs(*literal) - 1];
      if (bit == (*literal > 0 ? '0' : '1')) {
        input.fail_at(line.number, fmt::format("variable {} has both values", std::abs(*literal)));
      }
      bit = *literal > 0 ? '1' : '0';
    }
  }
  return bits;
}

std::string read_bits(std::uint32_t variables, Input& input) {
  const std::vector<ValueLine> lines = value_lines(variables, input);
  const std::optional<std::string> bits = joined_bits(lines);
  if (bits && bits->size() == variables) return *bits;
  const bool only_first_literal = trim(lines.front().words) == "1 0";
  if (bits && !only_first_literal) {
    input.fail_at(lines.back().number, fmt::format("{} values for {} variables", bits->size(), variables));
  }
  return bits_of_literals(lines, variables, input);
}

}  // namespace

std::string bit_string(const Formula& formula, const Assignment& assignment) {
  std::string bits(formula.declared_variables(), '0');
  for (Variable variable = 0; variable < formula.variables(); ++variable) {
    bits[formula.name(variable) - 1] = assignment[variable] != 0 ? '1' : '0';
  }
  return bits;
}

Assignment read_assignment(const Formula& formula, Input& input) {
  const std::string bits = read_bits(formula.declared_variables(), input);
  Assignment assignment(formula.variables());
  for (Variable variable = 0; variable < formula.variables(); ++variable) {
    const char bit = bits[formula.name(variable) - 1];
    if (bit == unset) input.fail(fmt::format("variable {} has no value", formula.name(variable)));
    assignment[variable] = bit == '1' ? 1 : 0;
  }
  return assignment;
}

}  // namespace cabs::maxsat
