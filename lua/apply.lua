-- Decides a batch of operations in order, and appends what they changed to the redo log as one entry.
--
-- ARGV     a nonce, the operations as JSON
-- Replies  {token, position, forgotten, older_until, JSON of a reply per operation, the entry if one was logged,
--          1 if its records were long}; or nil while the shard needs a flush or a rebuild first
--
-- `token` names the history that the replies rest on. It chains the previous token with the caller's nonce, since
-- positions and Lua's random numbers both repeat after a restart. A reply of look_up asks the engine to fetch some
-- records from MySQL and to call again; later, simply to call again.

--include includes/shard
--include includes/forgetting

-- Bounds the log while MySQL is away.
local MAX_LOG_ENTRIES = 1000
-- With `MAX_STEP_ROWS`, these bound how long one call blocks Redis, and what its entry gives MySQL to do.
local MAX_LINES_READ, MAX_BYTES_READ = 1000, 1024 * 1024

if not head or redis.call("XLEN", keys.log) > MAX_LOG_ENTRIES then return nil end

--include includes/records
--include includes/names

-- An operation's file becomes a function in `definitions`, which runs only in a batch that needs it.
local definitions = {}
local operations = setmetatable({}, {
  __index = function(defined, kind)
    definitions[kind]()
    return rawget(defined, kind)
  end,
})
--include operations/*

local function decide(operation)
  if batch.lines_read >= MAX_LINES_READ or batch.bytes_read >= MAX_BYTES_READ or batch.rows >= MAX_STEP_ROWS then
    return { code = "later" }
  end
  batch.operation, batch.wanted, batch.has_begun = operation, nil, false
  local refusal = resolve_names(operation)
  if refusal then return refusal end
  local decided, reply = pcall(operations[operation.kind], operation)
  if decided then return assert(reply, "an operation gave no reply") end
  if reply ~= LOOK_UP then error(reply, 0) end
  return { code = "look_up", fields = batch.wanted }
end

local replies = {}
for index, operation in ipairs(cjson.decode(ARGV[2])) do
  operation.index = index - 1
  replies[index] = decide(operation)
end

local replies_json, entry = cjson.encode(replies), nil
if #batch.steps > 0 then
  entry = string.format('{"previous":"%s","atMs":%.0f,"orders":[', head.token, now_ms)
    .. table.concat(batch.orders, ",") .. '],"steps":' .. cjson.encode(batch.steps) .. "}"
  head.token, head.position = redis.sha1hex(head.token .. ARGV[1]), head.position + 1
  -- A full Redis refuses this first write and no later one. Any other failure leaves the mark, and forces a rebuild.
  redis.call("HSET", keys.meta, "state", "writing")
  redis.call("XADD", keys.log, stream_id(head.position), "token", head.token, "entry", entry)
  head.recent_bytes = head.recent_bytes + write_records()
  if head.recent_bytes > MAX_RECENT_BYTES then forget_older(now_ms) end
  redis.call("HSET", keys.meta, "state", "ready", "token", head.token, "position", head.position, "recent_bytes", head.recent_bytes)
end
local was_long = batch.bytes_read >= MAX_BYTES_READ or nil
return { head.token, head.position, head.forgotten, head.older_until, replies_json, entry or false, was_long }
