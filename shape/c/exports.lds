{
  global: tshape_*;
  local: *;
};
