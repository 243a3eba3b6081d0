-- Applies a caller's id once, for every operation but an order's placing, which the order itself records.
local applied = cached_hash(keys.operations, tostring, tostring)

-- Returns the reply if the id settles the matter, or nil for a new operation.
local function repeated(operation, replay)
  local fingerprint = applied.get(operation.shop, operation.key) or operation.storedFingerprint
  if not fingerprint then return not operation.lookedUp and LOOK_UP or nil end
  if fingerprint ~= operation.fingerprint then return { code = "id_reused" } end
  return replay()
end

local function begin_step_once(operation)
  local step = begin_step(operation)
  step.key, step.fingerprint, step.details = operation.key, operation.fingerprint, operation.details
  applied.put(operation.shop, operation.key, operation.fingerprint)
  closed.set(operation.shop, operation.key, now_ms)
  return step
end
