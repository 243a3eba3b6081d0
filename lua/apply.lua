-- Decides a batch of operations in order, and appends what they changed to the redo log as one entry.
--
-- ARGV     a nonce, the operations as JSON
-- Replies  {token, JSON of a reply per operation}, then the position and the entry if one was logged; or nil while the
--          shard needs a flush or a rebuild first
--
-- `token` names the history that the replies rest on. It chains the previous token with the caller's nonce, since
-- offsets and Lua's random numbers both repeat after a restart. A reply of look_up asks the engine to fetch the
-- operation's ids from MySQL and to call again; later, simply to call again.

--include includes/shard

-- Bounds the log while MySQL is away.
local MAX_LOG_ENTRIES = 1000
-- Bounds how long one call blocks Redis.
local MAX_ORDER_LINES = 1000

local token = head_token()
if not token or redis.call("XLEN", keys.log) > MAX_LOG_ENTRIES then return nil end

--include includes/records
--include includes/once
--include includes/skus
--include includes/sales
--include includes/orders
--include includes/holds

local operations = {}
--include operations/create_skus
--include operations/archive_skus
--include operations/restore_skus
--include operations/change_stock
--include operations/reserve
--include operations/pay
--include operations/cancel
--include operations/cancel_part
--include operations/expire
--include operations/ship
--include operations/take_back
--include operations/create_sale
--include operations/end_sale
--include operations/probe
--include operations/settle

local replies = {}
for index, operation in ipairs(cjson.decode(ARGV[2])) do
  operation.index = index - 1
  replies[index] = order_lines_read < MAX_ORDER_LINES and operations[operation.kind](operation) or { code = "later" }
end

local replies_json = cjson.encode(replies)
if #logged == 0 then return { token, replies_json } end

local entry = cjson.encode({ previous = token, atMs = now_ms, steps = logged })
token = redis.sha1hex(token .. ARGV[1])
-- A full Redis refuses this first write and no later one. Any other failure leaves the mark, and forces a rebuild.
redis.call("HSET", keys.meta, "state", "writing")
local position = redis.call("XADD", keys.log, "*", "token", token, "entry", entry)
for _, records in ipairs({ skus, orders, applied, sales, buyers, due, closed, unsettled }) do records.write() end
redis.call("HSET", keys.meta, "state", "ready", "token", token)
return { token, replies_json, position, entry }
