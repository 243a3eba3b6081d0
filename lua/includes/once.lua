-- Applies a caller's id once, for every operation that makes no record of its own under that id.

--include includes/records

local applied_ids = cached_records("applied_id", cjson.decode, cjson.encode)

-- Returns the reply if the id settles the matter, or nil for a new operation.
local function repeated(operation, replay, absent_at)
  local fingerprint = applied_ids.get(operation.shop, operation.key, absent_at)
  if not fingerprint then return nil end
  if fingerprint ~= operation.fingerprint then return { code = "id_reused" } end
  return replay()
end

local function begin_step_once(operation)
  local step = begin_step(operation)
  step.key, step.fingerprint, step.details = operation.key, operation.fingerprint, operation.details
  applied_ids.put(operation.shop, operation.key, operation.fingerprint)
  return step
end
