-- Plays a footstep at each stride, with a sound for the tags under the hiker's feet.

local stride = 32 -- Pixels.
local sounds = {{"puddle", "splash"}, {"wood", "knock"}, {"grass", "swish"}} -- Where tags overlap, the first wins.
local sound = "tap"
local walked = stride / 8

function onTagsChange(agent, tags)
  local under = {}
  for _, tag in ipairs(tags) do under[tag] = true end
  sound = "tap"
  for _, entry in ipairs(sounds) do
    if under[entry[1]] then
      sound = entry[2]
      return
    end
  end
end

function onStep(seconds)
  walked = walked + math.abs(wend.agent("hiker").velocity.x) * seconds
  if walked >= stride then
    walked = walked - stride
    print(sound)
  end
end
