-- Which of a contest's `changes` touched one team only, so that a scoreboard need not be computed anew.
ALTER TABLE contests ADD team_changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD last_change INTEGER NOT NULL DEFAULT 0;  -- the contest's team_changes just after it
CREATE INDEX teams_by_change ON teams (contest_id, last_change);
