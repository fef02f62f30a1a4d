#include "cabs/solver/any/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <vector>

namespace cabs {
namespace {

// In pixels. The map and the chart each have a square panel, below a caption.
constexpr double panel = 460;
constexpr double caption_height = 36;
constexpr double map_margin = 16;
constexpr double chart_left = 84, chart_right = 24, chart_top = 28, chart_bottom = 44;

/// More dots than this would hide the line.
constexpr std::size_t most_dots = 1000;

/// Early solutions and bounds can be far off. The chart shows this many final gaps on either side, but at
/// least this fraction of the final cost, and lets the rest run out of the frame.
constexpr double gaps_shown = 5;
constexpr double least_fraction_shown = 0.15;

constexpr std::string_view cost_colour = "#0072b2";
constexpr std::string_view bound_colour = "#d55e00";

using Series = std::optional<Amount> Sample::*;

struct Range {
  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  double size() const { return high - low; }
  double middle() const { return low + size() / 2; }
  double fraction(double value) const { return (value - low) / size(); }

  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

template <class... Arguments>
void add(std::string& svg, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fmt::format_to(std::back_inserter(svg), format, std::forward<Arguments>(arguments)...);
}

/// With two decimals. For millions of them, this is several times as fast as formatting a double.
void add_pixel(std::string& svg, double place, char ending) {
  const std::int64_t hundredths = std::llrint(100 * place);
  const fmt::format_int whole(hundredths / 100);
  const auto digit = [](std::int64_t number) { return static_cast<char>('0' + number % 10); };
  svg.append(whole.data(), whole.size()).append({'.', digit(hundredths / 10), digit(hundredths), ending});
}

void add_map(std::string& svg, const Drawing& drawing) {
  Range across, up;
  for (const auto [x, y] : drawing.stops) {
    across.include(x);
    up.include(y);
  }
  const double side = std::max({across.size(), up.size(), std::numeric_limits<double>::min()});
  std::vector<std::array<double, 2>> pixels;
  pixels.reserve(drawing.stops.size());
  for (const auto [x, y] : drawing.stops) {
    pixels.push_back({panel / 2 + (x - across.middle()) / side * (panel - 2 * map_margin),
                      panel / 2 - (y - up.middle()) / side * (panel - 2 * map_margin)});
  }
  const double stroke = std::min(1.5, 100 / std::sqrt(static_cast<double>(pixels.size())));
  add(svg, R"(<{} fill="none" stroke="{}" stroke-width="{:.2f}" stroke-linejoin="round" points=")",
      drawing.closed ? "polygon" : "polyline", cost_colour, stroke);
  for (const auto [x, y] : pixels) {
    add_pixel(svg, x, ',');
    add_pixel(svg, y, ' ');
  }
  svg += "\"/>\n";
  const auto dot = [&](std::array<double, 2> at, double radius, std::string_view paint) {
    add(svg, "<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{}\" {}/>\n", at[0], at[1], radius, paint);
  };
  if (pixels.size() <= most_dots) {
    for (const auto at : pixels) dot(at, 2, R"(fill="#222")");
  }
  if (!drawing.closed) dot(pixels.back(), 5, R"(fill="white" stroke="#009e73" stroke-width="2")");
  dot(pixels.front(), 5, R"(fill="#009e73")");
}

/// Cost and bound as steps over the logarithm of time.
class Chart {
 public:
  Chart(std::span<const Sample> history, double seconds) : history_(history), end_(seconds) {
    decades_.include(std::floor(log_of(history.front().seconds)));
    decades_.include(std::max(log_of(seconds) + 0.05, decades_.low + 1));
    choose_amounts();
  }

  void add_to(std::string& svg) const {
    add_grid(svg);
    // An inner svg element cuts off what runs out of it.
    add(svg, "<svg width=\"{}\" height=\"{}\">\n", width, height);
    add_series(svg, &Sample::bound, bound_colour);
    add_series(svg, &Sample::cost, cost_colour);
    add(svg, "</svg>\n<rect width=\"{}\" height=\"{}\" fill=\"none\" stroke=\"#888\"/>\n", width, height);
    add(svg, "<text y=\"-8\" fill=\"{}\">cost</text><text x=\"40\" y=\"-8\" fill=\"{}\">lower bound</text>\n",
        cost_colour, bound_colour);
    add(svg, "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">seconds</text>\n", width / 2, height + 34);
  }

 private:
  static constexpr double width = panel - chart_left - chart_right;
  static constexpr double height = panel - chart_top - chart_bottom;

  static double log_of(double seconds) { return std::log10(std::max(seconds, 1e-6)); }
  double x(double decade) const { return width * decades_.fraction(decade); }
  double y(double amount) const { return height * (1 - std::clamp(amounts_.fraction(amount), -1.0, 2.0)); }

  void choose_amounts() {
    Range last;
    for (const Series series : {&Sample::cost, &Sample::bound}) {
      // A bound of zero is seldom more than the start, and would flatten the costs.
      if (series == &Sample::bound && history_.back().bound == 0 && history_.back().cost) continue;
      for (const Sample& sample : history_) {
        if (sample.*series) amounts_.include((sample.*series)->as<double>());
      }
      if (history_.back().*series) last.include((history_.back().*series)->as<double>());
    }
    const double shown = std::max(gaps_shown * last.size(), least_fraction_shown * std::abs(last.high));
    if (shown > 0)
      amounts_ = {std::max(amounts_.low, last.low - shown), std::min(amounts_.high, last.high + shown)};
    double margin = std::max(0.05 * amounts_.size(), 1e-4 * std::abs(last.high));
    if (margin < std::numeric_limits<double>::min()) margin = 1;
    amounts_ = {amounts_.low - margin, amounts_.high + margin};
  }

  void add_grid(std::string& svg) const {
    for (int decade = static_cast<int>(decades_.low); decade <= decades_.high; ++decade) {
      add(svg,
          "<path d=\"M{0:.1f} 0V{1}\" stroke=\"#ddd\"/><text x=\"{0:.1f}\" y=\"{2}\" "
          "text-anchor=\"middle\">{3:g}</text>\n",
          x(decade), height, height + 16, std::pow(10.0, decade));
    }
    // Steps of 1, 2 or 5 times a power of ten.
    double step = std::pow(10.0, std::floor(std::log10(amounts_.size())) - 1);
    for (const double factor : {2.0, 2.5, 2.0, 2.0}) step *= amounts_.size() / step > 7 ? factor : 1;
    for (auto line = static_cast<std::int64_t>(std::ceil(amounts_.low / step)); line * step <= amounts_.high;
         ++line) {
      add(svg,
          "<path d=\"M0 {0:.1f}H{1}\" stroke=\"#ddd\"/><text x=\"-6\" y=\"{0:.1f}\" dy=\"4\" "
          "text-anchor=\"end\">{2:.9g}</text>\n",
          y(line * step), width, line * step);
    }
  }

  void add_series(std::string& svg, Series series, std::string_view colour) const {
    if (!(history_.back().*series)) return;
    add(svg, R"(<path fill="none" stroke="{}" stroke-width="2" d=")", colour);
    std::optional<Amount> last;
    for (const Sample& sample : history_) {
      if (!(sample.*series) || sample.*series == last) continue;
      add(svg, "{}{:.1f}{}{:.1f}", last ? 'H' : 'M', x(log_of(sample.seconds)), last ? 'V' : ' ',
          y((sample.*series)->as<double>()));
      last = sample.*series;
    }
    const double end = x(log_of(end_));
    add(svg, "H{0:.1f}\"/><circle cx=\"{0:.1f}\" cy=\"{1:.1f}\" r=\"3\" fill=\"{2}\"/>\n", end,
        y(last->as<double>()), colour);
  }

  std::span<const Sample> history_;
  double end_;
  Range decades_, amounts_;
};

std::string caption(std::string_view status, std::span<const Sample> history, double seconds) {
  std::string text = fmt::format("{} after {:.3g} s", status, seconds);
  if (history.empty() || !history.back().cost) return text;
  text += ": cost " + brief(*history.back().cost);
  return history.back().bound ? text + ", bound " + brief(*history.back().bound) : text;
}

}  // namespace

std::string plot(std::string_view status, std::span<const Sample> history, double seconds,
                 const Drawing& drawing) {
  const double map_width = drawing.stops.empty() ? 0 : panel;
  std::string svg;
  add(svg,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n<rect width=\"{0}\" height=\"{1}\" "
      "fill=\"white\"/>\n"
      "<text x=\"{2}\" y=\"24\" font-size=\"14\">{3}</text>\n",
      map_width + panel, caption_height + (history.empty() ? 0 : panel), map_margin,
      caption(status, history, seconds));
  if (!drawing.stops.empty()) {
    add(svg, "<g transform=\"translate(0 {})\">\n", caption_height);
    add_map(svg, drawing);
    svg += "</g>\n";
  }
  if (!history.empty() && (history.back().cost || history.back().bound)) {
    add(svg, "<g transform=\"translate({} {})\">\n", map_width + chart_left, caption_height + chart_top);
    Chart(history, seconds).add_to(svg);
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace cabs
