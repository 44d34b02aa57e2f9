#include "judge/service/service.hpp"

namespace gavel::service {

Service::Service(const DataFolder& data, Judge& judge, const Options& options)
    : judge_(judge),
      database_(data.path() / "gavel.db"),
      catalog_(judge, database_, events_, work_arrived_, data.path(), options.problems),
      sessions(database_, events, data.admin_token()),
      submissions(database_, events, catalog_, queue, judge.languages, options.submissions_per_minute),
      workers(database_, events, catalog_, queue, judge, data.path() / "worker.token", options.workers),
      local_worker_(queue, catalog_, judge, options.workers.judges_locally) {}

}  // namespace gavel::service
