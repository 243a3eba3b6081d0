-- Changes a sale's times, items or limit, pauses it or resumes it: all of it or none. A later `endsAtMs` starts one
-- again that has just ended.
--
-- Replies  first match wins: not_found, replayed (so already), stale_sale, sale_ended, invalid (the times), below_sold,
--          sku_not_found, sku_in_sale, invalid (too many sales), applied

--include includes/sale_terms

-- As LATEST_MS in operations.ts.
local NEVER_MS = 253402300799000
-- As RESTART_WITHIN_MS in limits.ts. Redis is sure to have every sale for longer.
local RESTART_WITHIN_MS = 12 * 60 * 60 * 1000

local function edited_rules(operation, before)
  local after = copy_of(before)
  for _, field in ipairs({ "startsAtMs", "endsAtMs", "perBuyerLimit" }) do after[field] = operation[field] or before[field] end
  if operation.paused ~= nil then after.paused = operation.paused or nil end
  if operation.items then after.quotas = rules_of(operation).quotas end
  return after
end

local function are_same_rules(a, b)
  return a.startsAtMs == b.startsAtMs and a.endsAtMs == b.endsAtMs and a.perBuyerLimit == b.perBuyerLimit
    and a.paused == b.paused and cjson.encode(a.quotas) == cjson.encode(b.quotas)
end

local function times_refusal(operation, sale, after)
  local may_restart = after.endsAtMs > now_ms and now_ms - sale.endsAtMs < RESTART_WITHIN_MS
    and current_sales.get(operation.shop, operation.saleId)
  if is_over(sale) and not may_restart then return { code = "sale_ended", sale = operation.saleId, atMs = sale.endsAtMs } end
  if after.endsAtMs <= after.startsAtMs then return invalid("ends_too_early") end
  return after.endsAtMs <= now_ms and not after.paused and invalid("ends_in_past") or nil
end

-- Gives the items as they will be, those that join the sale, and those that leave it.
local function edited_items(sale, quotas)
  local items, joining, leaving, is_kept = {}, {}, {}, {}
  for index, pair in ipairs(quotas) do
    local old = items_by_sale[sale][pair[1]]
    items[index], is_kept[pair[1]] = { sku = pair[1], quota = pair[2], sold = old and old.sold or 0, paid = old and old.paid or 0 }, true
    if not old or is_over(sale) then joining[#joining + 1] = items[index] end
  end
  for _, item in ipairs(sale.items) do
    if not is_kept[item.sku] then leaving[#leaving + 1] = { sku = item.sku, quota = 0, sold = item.sold } end
  end
  return items, joining, leaving
end

function operations.edit_sale(operation)
  local shop, id = operation.shop, operation.saleId
  local sale = sales.get(shop, id)
  if not sale then return { code = "not_found", what = "sale" } end
  local before = rules_of(sale)
  local after, expected, version = edited_rules(operation, before), operation.expectedVersion, (sale.edits or 0) + 1
  if are_same_rules(before, after) then return sale_reply("replayed", shop, sale) end
  if expected and expected ~= version then return { code = "stale_sale", expectedVersion = expected, version = version } end
  local items, joining, leaving = edited_items(sale, after.quotas)
  local function below_sold(item)
    return item.quota < item.sold and { code = "below_sold", requested = item.quota, sold = item.sold }
  end
  local refusal = times_refusal(operation, sale, after)
    or check_lines(shop, items, below_sold)
    or check_lines(shop, leaving, below_sold)
    or joining_refusal(shop, id, sale, joining)
  if refusal then return refusal end

  list_on_skus(shop, id, leaving, false)
  list_on_skus(shop, id, joining, true)
  if not sale.countsFromMs and (after.perBuyerLimit == 0) ~= (before.perBuyerLimit == 0) then
    local has_sold = false
    for _, item in ipairs(items) do has_sold = has_sold or item.sold > 0 end
    sale.countsFromMs = before.perBuyerLimit == 0 and has_sold and now_ms + 1 or 0
  end
  sale.items, items_by_sale[sale] = items, nil
  sale.perBuyerLimit, sale.startsAtMs = after.perBuyerLimit, after.startsAtMs
  sale.endsAtMs, sale.pausedEndsAtMs = after.paused and NEVER_MS or after.endsAtMs, after.paused and after.endsAtMs
  save_sale(operation, sale, before)
  return sale_reply("applied", shop, sale)
end
