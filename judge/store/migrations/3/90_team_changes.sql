-- Which of a contest's `changes` touched one team only, so that a scoreboard need not be computed anew.
ALTER TABLE contests ADD team_changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD last_change INTEGER NOT NULL DEFAULT 0;  -- the contest's team_changes just after it
CREATE INDEX teams_by_change ON teams (contest_id, last_change);

CREATE TRIGGER full_marks_change AFTER UPDATE OF full_centipoints ON problems
WHEN new.full_centipoints != old.full_centipoints BEGIN
    UPDATE contests SET changes = changes + 1, published_changes = published_changes + 1
    WHERE id IN (SELECT contest_id FROM contest_problems WHERE problem_id = new.id);
END;
