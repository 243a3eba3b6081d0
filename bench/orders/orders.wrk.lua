-- For wrk: one-line orders, each under an id of its own.
--
-- Arguments  the API keys of the shops with commas between, the SKU, the status that every answer must have, a random tag for this run
local sku, expected, tag
local keys = {}
local sent = 0
unexpected = 0

function init(args)
  sku, expected, tag = args[2], tonumber(args[3]), args[4]
  wrk.method = "POST"
  for key in args[1]:gmatch("[^,]+") do keys[#keys + 1] = "Bearer " .. key end
  -- Or every run would scatter its ids to the same places.
  math.randomseed(tonumber(tag:sub(1, 7), 16))
  wrk.headers["Content-Type"] = "application/json"
end

function request()
  sent = sent + 1
  wrk.headers["Authorization"] = keys[math.random(#keys)]
  -- Scattered, and as long as a UUID.
  local id = string.format("%08x-%s-%010d", math.random(0, 0x7fffffff), tag, sent)
  return wrk.format(nil, nil, nil, '{"id":"' .. id .. '","lines":[{"sku":"' .. sku .. '","quantity":1}]}')
end

function response(status)
  if status ~= expected then unexpected = unexpected + 1 end
end

local only_thread
function setup(thread)
  only_thread = thread
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '\n{"answers":%d,"seconds":%f,"p50Ms":%f,"p99Ms":%f,"failures":%d}\n',
    summary.requests, summary.duration / 1e6, latency:percentile(50) / 1000, latency:percentile(99) / 1000,
    only_thread:get("unexpected") + errors.connect + errors.read + errors.write + errors.timeout
  ))
end
