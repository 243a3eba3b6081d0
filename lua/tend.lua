-- The worker's round of one shard: trims the log, and forgets what has not changed for a long time.
--
-- ARGV     the checkpoint's position and token, how long a generation of records lasts
-- Replies  {the time, 1 if MySQL has all that Redis has}

--include includes/shard
--include includes/checkpoint
--include includes/forgetting

local now_ms = clock_ms()
if not head or not trim_to_checkpoint(ARGV[1], ARGV[2]) then return { now_ms, 0 } end
local has_cached = redis.call("HLEN", keys.recent) + redis.call("HLEN", keys.older) > 2
-- Either way, since the clock may have been set back.
if has_cached and math.abs(now_ms - head.forgot_at_ms) >= tonumber(ARGV[3]) then forget_older(now_ms) end
return { now_ms, head.token == ARGV[2] and 1 or 0 }
