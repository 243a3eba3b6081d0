-- Orders and the like are only cached, in two generations. `recent` has those that changed after the position
-- `older_until`, and `older` those that changed after `forgotten`. So what MySQL held at `forgotten` or later is still
-- true of any record that is in neither.

--include includes/shard

local MAX_RECENT_BYTES = 8 * 1024 * 1024
-- How long Redis keeps a sale after its end. Longer than a load keeps them, so that the audit misses none.
local KEEP_ENDED_MS = 2 * 24 * 60 * 60 * 1000

local function forget_older(now_ms)
  redis.call("UNLINK", keys.older)
  redis.call("RENAME", keys.recent, keys.older)
  redis.call("HSET", keys.recent, "sentinel", "")
  head.forgotten, head.older_until, head.recent_bytes = head.older_until, head.position, 0
  redis.call(
    "HSET", keys.meta, "forgotten", head.forgotten, "older_until", head.older_until, "recent_bytes", 0, "forgot_at_ms", now_ms
  )
end
