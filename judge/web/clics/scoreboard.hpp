#pragma once

#include "judge/web/clics/endpoints.hpp"

namespace gavel::web::clics {

/// The scoreboard that the reader sees, as JSON.
std::string scoreboard_text(const ApiContext& context);

/// The same as a response. Takes `group_id`, and `public` for staff who want the frozen one.
Response answer_with_scoreboard(const ApiContext& context, const Request& request);

}  // namespace gavel::web::clics
