-- Reads the log after MySQL's checkpoint, and trims it up to there.
--
-- ARGV     the checkpoint's position and token, how many bytes are enough
-- Replies  why Redis cannot be trusted; or {head token, token, entry, token, entry, ...}

--include includes/shard
--include includes/checkpoint

if not head then return fault end
if not trim_to_checkpoint(ARGV[1], ARGV[2]) then return "history_lost" end

local reply, position, token, bytes_left = { head.token }, tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])
while token ~= head.token and bytes_left > 0 do
  position = position + 1
  local entry = entry_at(position)
  if not entry then return "history_lost" end
  token, bytes_left = entry.token, bytes_left - #entry.text
  reply[#reply + 1] = token
  reply[#reply + 1] = entry.text
end
return reply
