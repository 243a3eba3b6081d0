-- Lists a slice of one key's fields, for the audit.
--
-- ARGV     the key's name, a scan cursor, a pattern
-- Replies  {the next cursor ("0" at the end), field, field, ...}; or nil while the shard needs a rebuild

--include includes/shard

if not head then return nil end
local scan = redis.call("HSCAN", keys[ARGV[1]], ARGV[2], "MATCH", ARGV[3], "COUNT", 500)
local reply = { scan[1] }
for index = 1, #scan[2], 2 do reply[#reply + 1] = scan[2][index] end
return reply
