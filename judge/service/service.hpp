#pragma once

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/audit_log.hpp"
#include "judge/service/accounts/rosters.hpp"
#include "judge/service/clics/clics_control.hpp"
#include "judge/service/clics/clics_importer.hpp"
#include "judge/service/clics/clics_sender.hpp"
#include "judge/service/contests/contests.hpp"
#include "judge/service/contests/enrolment.hpp"
#include "judge/service/contests/extensions.hpp"
#include "judge/service/contests/phase_announcer.hpp"
#include "judge/service/contests/teams.hpp"
#include "judge/service/data_folder.hpp"
#include "judge/service/editing/problem_editor.hpp"
#include "judge/service/groups/grades.hpp"
#include "judge/service/groups/groups.hpp"
#include "judge/service/judging/local_worker.hpp"
#include "judge/service/operations/monitoring.hpp"
#include "judge/service/problems/imports.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/scoreboards/scoreboards.hpp"
#include "judge/service/scoreboards/seasons.hpp"
#include "judge/service/sent_forms.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/copy_detection.hpp"
#include "judge/service/submissions/explanations.hpp"
#include "judge/service/submissions/overrides.hpp"
#include "judge/service/submissions/rejudges.hpp"
#include "judge/service/submissions/surveys.hpp"
#include "judge/service/submissions/trial_runs.hpp"
#include "judge/service/workers/workers.hpp"

namespace gavel::service {

struct Options {
    std::filesystem::path problems;   ///< A folder of packages to serve, or empty.
    int submissions_per_minute = 20;  ///< For each contestant.
    WorkerOptions workers;
};

/// A running judge without its web server. It builds each feature, hands it what it needs, and does nothing else: no
/// feature knows this class. Members are destroyed from the bottom up, so threads stop before what they use.
class Service {
    Judge& judge_;
    Database database_;
    WakeSignal work_arrived_;
    EventHub events_{database_};
    Catalog catalog_;

public:
    /// Returns at once: problems are prepared in the background. Throws InputError for an unusable database.
    Service(const DataFolder& data, Judge& judge, const Options& options);

    /// Increases whenever something is stored. Never waits.
    std::uint64_t changes() const { return database_.commits(); }

    EventHub& events = events_;
    Sessions sessions;
    SentForms sent_forms{database_};
    Accounts accounts{database_, events};
    Rosters rosters{database_, events};
    AuditLog audit_log{database_};

    Contests contests{database_, events, catalog_, judge_.languages};
    Teams teams{database_, events};
    Enrolment enrolment{database_, events};
    Extensions extensions{database_, events};
    Groups groups{database_, events};
    Grades grades{database_};
    Clarifications clarifications{database_, events};
    Scoreboards scoreboards{database_, events};
    Seasons seasons{database_};

    ProblemVersions problem_versions{judge_, database_, catalog_};
    Problems problems{database_, events, catalog_, problem_versions, judge_};
    Imports imports{database_, catalog_, problem_versions};
    ProblemEditor problem_editor{judge_, database_, catalog_, problem_versions, work_arrived_};
    JobQueue queue{database_, events, catalog_, work_arrived_, judge_.slots};
    Submissions submissions;
    Rejudges rejudges{database_, events, catalog_, queue};
    Comments comments{database_, events};
    CopyDetection copy_detection{database_, catalog_, judge_.languages};
    Overrides overrides{database_, events, catalog_};
    TrialRuns trial_runs{database_, events, catalog_, queue, judge_.languages};
    Explanations explanations{database_, events, catalog_, problem_versions, work_arrived_, judge_};

    Surveys surveys{database_, events, catalog_, problem_versions, work_arrived_, judge_};

    ClicsContests clics_contests{database_, catalog_, judge_.languages};
    ClicsTimeline clics_timeline{database_, catalog_, clics_contests, clarifications};
    ClicsSender clics_sender{database_, clics_contests, clics_timeline, submissions, clarifications, judge_.languages};
    ClicsControl clics_control{events};
    ClicsImporter clics_importer{database_, events, catalog_};

    Monitoring monitoring{database_, catalog_, judge_};
    Workers workers;

private:
    PhaseAnnouncer phase_announcer_{database_, events};
    LocalWorker local_worker_;
};

}  // namespace gavel::service
