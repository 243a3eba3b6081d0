-- Whether there are units for an order's lines, or room for them to wait.

--include includes/skus
--include includes/order_lines

-- As in preorder.ts.
local function preorderable(sku)
  local limit = sku.preorder and sku.preorder.limit or 0
  if limit == "incoming" then limit = (sku.incoming or 0) - (sku.inTransit or 0) end
  return math.max(limit - still_waiting(sku), 0)
end

-- Marks the lines that may wait: all but bundles if the request says so, and else those that the order let wait before.
local function let_wait(lines, is_asked, before)
  for _, line in ipairs((is_asked or before) and lines or {}) do
    if not line.of and not line.is_bundle and (is_asked or before[line.sku]) then line.may_wait = line end
  end
  return lines
end

-- Where a line that `may_wait` makes up the shortage, this gives it its `waiting`.
local function shortage_of(line, sku)
  local available = sku.available + (line.given_back or 0)
  local short, patient = line.quantity - available, line.may_wait
  if short <= 0 or line.is_bundle then return nil end
  local room = patient and math.min(preorderable(sku), patient.quantity)
  if not room or short > room then
    return { code = "insufficient_stock", requested = line.quantity, available = available, preorderable = room }
  end
  patient.waiting = short
end

-- One line for each SKU, or 2 in a bundle and 2 alone would pass two checks against a stock of 3.
local function needs_of(order, lines, given_back)
  local needs, by_sku = {}, {}
  for index = 1, #lines do
    local line = lines[index]
    local need = not line.is_bundle and by_sku[line.sku]
    if need then
      need.quantity, need.may_wait = need.quantity + line.quantity, need.may_wait or line.may_wait
    elseif line.is_bundle then
      needs[#needs + 1] = line
    else
      need = { sku = line.sku, quantity = line.quantity, may_wait = line.may_wait }
      needs[#needs + 1], by_sku[line.sku] = need, need
    end
  end
  for _, line in ipairs(given_back or {}) do
    local need = not line.is_bundle and by_sku[line.sku]
    if need then need.given_back = (need.given_back or 0) + math.max(line.quantity - waiting_of(order, line), 0) end
  end
  return needs
end

-- The order may take again the units of the lines that it has `given_back` in the same step.
local function stock_refusal(shop, order, lines, given_back)
  local has_bundles = lines.has_bundles or given_back and given_back.has_bundles
  return check_skus(shop, has_bundles and needs_of(order, lines, given_back) or lines, shortage_of)
end
