#include <cmath>
#include <nlohmann/json.hpp>

#include "cabs/solver/cli/protocol.hpp"

namespace cabs::cli {
namespace {

using Json = nlohmann::ordered_json;

Json exact(Wide cost) {
  return cost < 0 ? Json(static_cast<std::int64_t>(cost)) : Json(static_cast<std::uint64_t>(cost));
}

/// The fields that all events share.
Json event(const char* kind, const Standing& standing, const Origin& origin, double seconds) {
  constexpr double steps_per_second = 1e6;
  Json json = {{"event", kind},
               {"time", std::round(seconds * steps_per_second) / steps_per_second},
               {"work", origin.work}};
  if (standing.best) json["cost"] = exact(standing.best->cost());
  if (standing.bound) json["bound"] = exact(*standing.bound);
  if (!origin.source.empty()) json["source"] = origin.source;
  return json;
}

std::string line(const Json& json) { return json.dump() + "\n"; }

class JsonProtocol final : public Protocol {
 public:
  std::string solution(const Standing& standing, const Origin& origin, double seconds) const override {
    return line(event("solution", standing, origin, seconds));
  }

  std::string bound(const Standing& standing, const Origin& origin, double seconds) const override {
    return line(event("bound", standing, origin, seconds));
  }

  std::string pass(const Standing& standing, const PassReport& pass, const Origin& origin,
                   double seconds) const override {
    Json json = event("pass", standing, origin, seconds);
    json.update({{"pass", pass.number},
                 {"rules", pass.rules},
                 {"expanded", pass.expanded},
                 {"discarded", pass.discarded}});
    return line(json);
  }

  std::string result(const Standing& standing, double seconds) const override {
    const std::string source = standing.best ? standing.best->source() : "";
    Json json = event("result", standing, {source, standing.summary.work}, seconds);
    json["status"] = name_of(standing.summary.status);
    json["reason"] = name_of(standing.summary.ending);
    if (const auto gap = standing.gap()) json["gap"] = *gap;
    if (standing.best)
      std::visit([&](const auto& values) { json["solution"] = values; }, standing.best->values());
    return line(json);
  }
};

}  // namespace

std::unique_ptr<Protocol> json_protocol() { return std::make_unique<JsonProtocol>(); }

}  // namespace cabs::cli
