-- Operations work on records in memory. Redis does not undo a half-run script, so nothing is written until the whole
-- batch has been decided.

--include includes/shard

local now_ms = clock_ms()
-- `operation` is the one being decided. The engine cannot know `lines_read`, `bytes_read` or the ledger's `rows` when it
-- sizes a batch.
-- `orders` has each order's text as a step left it, so that it is encoded once for Redis, the log and the reply.
local batch = {
  steps = {}, orders = {}, lines_read = 0, bytes_read = 0, rows = 0, operation = nil, wanted = nil, has_begun = false,
}
-- The ledger rows of one step, as MAX_STEP_ROWS in limits.ts. Two for each line of a request always fit.
local MAX_STEP_ROWS = 2000
-- Raised by the reading of a record that only MySQL may have. It ends the operation, which has changed nothing yet.
local LOOK_UP = {}

local writers = {}

-- Gives the function that marks a record as changed.
local function changes_to(key, encode)
  local changed = {}
  writers[#writers + 1] = function()
    local values, count, bytes = {}, 0, 0
    for field, record in pairs(changed) do
      local text = encode(record)
      values[count + 1], values[count + 2], count, bytes = field, text, count + 2, bytes + #field + #text
    end
    -- `unpack` takes only a few thousand values.
    for first = 1, count, 2000 do redis.call("HSET", key, unpack(values, first, math.min(first + 1999, count))) end
    return key == keys.recent and bytes or 0
  end
  return function(field, record) changed[field] = record end
end

-- Gives the bytes that it added to `recent`.
local function write_records()
  local bytes = 0
  for _, write in ipairs(writers) do bytes = bytes + write() end
  return bytes
end

-- A table that makes each of its values when it is first asked for.
local function made_on_use(make)
  return setmetatable({}, {
    __index = function(values, key)
      values[key] = make(key)
      return values[key]
    end,
  })
end

local function by_shop()
  return made_on_use(function() return {} end)
end

-- A kind of record of which Redis has them all. `get` gives false for one that does not exist.
local function resident_records(key)
  local cache, change = by_shop(), changes_to(key, cjson.encode)
  local records = {}

  function records.get(shop, id)
    local own = cache[shop]
    if own[id] == nil then
      local text = redis.call("HGET", key, shop .. ":" .. id)
      own[id] = text and cjson.decode(text)
      if text then batch.bytes_read = batch.bytes_read + #text end
    end
    return own[id]
  end

  local is_changed = {}

  -- Only after `get`.
  function records.put(shop, id, record)
    if is_changed[record] then return end
    cache[shop][id], is_changed[record] = record, true
    change(shop .. ":" .. id, record)
  end

  return records
end

-- A record's text, false for none, or nil where only MySQL can tell.
local function recall(field, absent_at)
  local text = redis.call("HGET", keys.recent, field)
    or (head.older_until > math.max(head.forgotten, absent_at or 0) and redis.call("HGET", keys.older, field))
  if text then return text end
  if absent_at and absent_at >= head.forgotten then return false end
  local operation = batch.operation
  if operation.stored and operation.storedAt >= head.forgotten then return operation.stored[field] end
  return nil
end

-- A kind of record that Redis forgets. `absent_at` is a position at which MySQL is known to have had no such record.
local function cached_records(kind, decode, encode, id_start)
  local records, cache, infix = {}, by_shop(), ":" .. kind .. ":" .. (id_start or "")
  local change = changes_to(keys.recent, encode)

  -- As `get`, but gives nil and has the record fetched with the next look-up, so that several need only one.
  function records.peek(shop, id, absent_at)
    local own = cache[shop]
    if own[id] == nil then
      local field = shop .. infix .. id
      local text = recall(field, absent_at)
      if text == nil then
        batch.wanted = batch.wanted or {}
        batch.wanted[#batch.wanted + 1] = field
      end
      own[id] = text and decode(text)
      if text then batch.bytes_read = batch.bytes_read + #text end
    end
    return own[id]
  end

  function records.get(shop, id, absent_at)
    local record = records.peek(shop, id, absent_at)
    if record ~= nil then return record end
    assert(not batch.has_begun, "a record was first read after the step had begun")
    error(LOOK_UP)
  end

  function records.put(shop, id, record)
    cache[shop][id] = record
    change(shop .. infix .. id, record)
  end

  return records
end

-- Starts a step of the redo log. Call it only once every check has passed.
local function begin_step(operation)
  local step = { call = operation.index, shop = operation.shop, actor = operation.actor, moves = {}, orderId = nil, order = nil }
  batch.steps[#batch.steps + 1] = step
  batch.has_begun = true
  return step
end

-- Steps and replies are encoded after the batch, so they must not share a table that a later operation changes.
local function copy_of(record)
  local copy = {}
  batch.lines_read = batch.lines_read + 1
  for name, value in pairs(record) do copy[name] = type(value) == "table" and copy_of(value) or value end
  return copy
end

-- For a request whose rows only the stock shows. Its first `fits` SKUs would not be too many.
local function too_many_rows(fits)
  return { code = "too_many_rows", limit = MAX_STEP_ROWS, fits = fits }
end

-- A request that is wrong in a way that only the stock shows. `INVALID` in replies.ts has the words.
local function invalid(rule)
  return { code = "invalid", rule = rule }
end
