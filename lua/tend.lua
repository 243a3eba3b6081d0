-- The worker's round of one shard: forgets what closed long ago, and tells what else needs doing.
--
-- ARGV     the checkpoint's position and token, how long closed orders are kept, how long a checkout may stay unsettled
-- Replies  JSON: {flushed, overdue, unsettled: [{shop, orderId, checkout}]}

--include includes/shard
--include includes/checkpoint

local MAX_FORGOTTEN, MAX_UNSETTLED = 5000, 200

local head = head_token()
if not head then return "{}" end
local now_ms = clock_ms()
local in_step = trim_to_checkpoint(ARGV[1], ARGV[2])

-- Only what closed well before the checkpoint was logged is surely in MySQL.
local logged_at_ms = in_step and tonumber(string.match(ARGV[1], "^%d+"))
if logged_at_ms then
  local before_ms = now_ms - ARGV[3]
  if head ~= ARGV[2] then before_ms = math.min(before_ms, logged_at_ms - 1000) end
  local old = redis.call("ZRANGE", keys.closed, "-inf", before_ms, "BYSCORE", "LIMIT", 0, MAX_FORGOTTEN)
  if #old > 0 then
    redis.call("HDEL", keys.orders, unpack(old))
    redis.call("HDEL", keys.operations, unpack(old))
    redis.call("ZREM", keys.unsettled, unpack(old))
    redis.call("ZREM", keys.closed, unpack(old))
  end
end

local unsettled = {}
for index, field in ipairs(redis.call("ZRANGE", keys.unsettled, "-inf", now_ms - ARGV[4], "BYSCORE", "LIMIT", 0, MAX_UNSETTLED)) do
  local shop, id = split_field(field)
  unsettled[index] = { shop = shop, orderId = id, checkout = cjson.decode(redis.call("HGET", keys.orders, field))[8] }
end

return cjson.encode({
  flushed = in_step and head == ARGV[2],
  overdue = #redis.call("ZRANGE", keys.due, "-inf", now_ms, "BYSCORE", "LIMIT", 0, 1) > 0,
  unsettled = unsettled,
})
