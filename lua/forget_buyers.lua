-- Forgets, a slice at a time, the allowances of sales that ended long ago.
--
-- ARGV     a scan cursor, how long they are kept
-- Replies  the next cursor; "0" at the end

--include includes/shard

if not head_token() then return "0" end
local before_ms = clock_ms() - ARGV[2]
local scan = redis.call("HSCAN", keys.buyers, ARGV[1], "COUNT", 500)
for index = 1, #scan[2], 2 do
  local sale_field = string.match(scan[2][index], "^(.*)\n")
  local sale = sale_field and redis.call("HGET", keys.sales, sale_field)
  if sale and cjson.decode(sale).endsAtMs < before_ms then redis.call("HDEL", keys.buyers, scan[2][index]) end
end
return scan[1]
